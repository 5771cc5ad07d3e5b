import hudiplan.Capability;
import hudiplan.Plan;
import hudiplan.Workload;

/** Plans JSON COUNT: for each byte on standard input, makes COUNT plans and prints a byte. */
public final class Plans {
    private static final int PLANS_PER_PROFILE = 100;

    private Plans() {}

    public static void main(String[] args) throws Exception {
        while (System.in.read() >= 0) {
            for (int left = Integer.parseInt(args[1]); left > 0; left -= PLANS_PER_PROFILE) {
                planSome(args[0]);
            }
            System.out.print('.');
            System.out.flush();
        }
    }

    private static void planSome(String json) {
        try (Capability capability = Capability.builtin("1.2.1")) {
            for (int i = 0; i < PLANS_PER_PROFILE; i++) {
                try (Workload workload = Workload.parse(json);
                        Plan plan = Plan.of(workload, capability)) {
                    plan.toJson();
                }
            }
        }
    }
}
