package conformance.support;

import com.google.gson.JsonObject;
import java.util.List;

/** The result of {@code hudiplan health --checks deletion-vectors}. */
public record DeletionVectors(JsonObject check) {
  public static DeletionVectors of(Table table) {
    JsonObject report =
        Hudiplan.run(
                "health", "-sp", table.uri(), "--checks", "deletion-vectors", "--output", "JSON")
            .json();
    return new DeletionVectors(Json.objects(report, "checks").get(0));
  }

  public String status() {
    return Json.text(check, "status");
  }

  public int observed(String name) {
    return check.getAsJsonObject("effectiveConfigs").get("observed." + name).getAsInt();
  }

  /** Each as its partition's folder and its id. */
  public List<String> groups() {
    return Json.texts(check, "findings").stream()
        .filter(finding -> finding.startsWith("File group "))
        .map(finding -> finding.split(" ")[2])
        .toList();
  }
}
