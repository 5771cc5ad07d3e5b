package conformance.connector;

import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.apache.flink.client.program.StreamContextEnvironment;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.DefaultExecutorServiceLoader;

/**
 * Stands in for {@code flink run -c CLASS JAR ARGUMENTS}, which no library holds. Like it, this
 * runs the class in a client process whose jobs go to the session cluster.
 */
public final class FlinkRun {
  private FlinkRun() {}

  public static void main(String[] arguments) throws Exception {
    if (!arguments[0].equals("run")
        || !arguments[1].equals("-c")
        || !Files.exists(Path.of(arguments[3]))) {
      throw new IllegalArgumentException("not `run -c CLASS JAR`: " + Arrays.toString(arguments));
    }
    Map<String, String> cluster =
        Map.of(
            "execution.target", "remote",
            "execution.attached", "true",
            "rest.address", "127.0.0.1",
            "rest.port", System.getenv("FLINK_REST_PORT"));
    StreamContextEnvironment.setAsContext(
        new DefaultExecutorServiceLoader(),
        Configuration.fromMap(cluster),
        FlinkRun.class.getClassLoader(),
        false,
        false);
    try {
      Object rest = Arrays.copyOfRange(arguments, 4, arguments.length);
      Class.forName(arguments[2]).getMethod("main", String[].class).invoke(null, rest);
    } catch (InvocationTargetException e) {
      e.getCause().printStackTrace();
      System.exit(1);
    }
    System.exit(0);
  }
}
