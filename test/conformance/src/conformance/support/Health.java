package conformance.support;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Runs {@code hudiplan health} on a planned table. */
public final class Health {
  private Health() {}

  /** The table is healthy under its plan's health.properties, and is the one that was planned. */
  public static void expectHealthy(Plan plan) {
    Map<String, String> verdicts = verdicts(plan, "--props", plan.file("health.properties"));
    assertEquals("HEALTHY", verdicts.get("overall"), () -> report(plan));
    for (String check : new String[] {"cleaner", "savepoint", "archival", "stalled"}) {
      assertEquals("HEALTHY", verdicts.get(check), () -> report(plan));
    }
    Map<String, String> planned = verdicts(plan, "--workload", plan.file("workload.json"));
    assertEquals("HEALTHY", planned.get("overall"), () -> report(plan));
    assertEquals("HEALTHY", planned.get("drift"), () -> report(plan));
  }

  /** Each check's status by its name, and the table's as "overall". */
  public static Map<String, String> verdicts(Plan plan, String flag, Path settings) {
    JsonObject report = run(plan, flag, settings, "JSON").json();
    Map<String, String> verdicts = new LinkedHashMap<>();
    verdicts.put("overall", Json.text(report, "overallStatus"));
    Json.objects(report, "checks")
        .forEach(check -> verdicts.put(Json.text(check, "name"), Json.text(check, "status")));
    return verdicts;
  }

  public static String report(Plan plan) {
    return run(plan, "--workload", plan.file("workload.json"), "TABLE").output();
  }

  private static Hudiplan run(Plan plan, String flag, Path settings, String output) {
    return Hudiplan.run(
        "health", "--base-path", plan.table().uri(), flag, settings.toString(), "--output", output);
  }
}
