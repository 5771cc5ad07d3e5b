import hudiplan.Plan;
import hudiplan.Workload;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

public class Example {
    public static void main(String[] args) throws Exception {
        try (Workload workload = Workload.read(Path.of(args[0]));
                Plan plan = Plan.of(workload)) {
            String text = plan.status().equals("ready") ? plan.flinkSql(null) : plan.summary();
            System.out.write(text.getBytes(StandardCharsets.UTF_8));
            System.out.flush();
        }
    }
}
