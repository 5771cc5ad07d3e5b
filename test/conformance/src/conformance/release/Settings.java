package conformance.release;

import conformance.support.Json;
import conformance.support.Plan;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.hudi.common.engine.EngineType;
import org.apache.hudi.config.HoodieWriteConfig;

/** A plan's options as Hudi's core takes them. */
public final class Settings {
  public static final String SCHEMA =
      """
      {"type": "record", "name": "row", "fields": [
        {"name": "id", "type": "long"}, {"name": "v", "type": ["null", "string"], "default": null},
        {"name": "w", "type": ["null", "string"], "default": null}, {"name": "ts", "type": "long"},
        {"name": "p", "type": ["null", "string"], "default": null}]}""";

  /**
   * How the connector hands its own keys to the core. It passes {@code hoodie.*} keys on unchanged.
   */
  private static final Map<String, String> CORE_KEY =
      Map.of(
          "table.type", "hoodie.table.type",
          "index.type", "hoodie.index.type",
          "precombine.field", "hoodie.datasource.write.precombine.field",
          "ordering.fields", "hoodie.datasource.write.precombine.field",
          "payload.class", "hoodie.datasource.write.payload.class",
          "metadata.enabled", "hoodie.metadata.enable",
          "clean.retain_commits", "hoodie.cleaner.commits.retained",
          "archive.min_commits", "hoodie.keep.min.commits",
          "archive.max_commits", "hoodie.keep.max.commits");

  private Settings() {}

  /** What a Flink writer of the plan gives its write client. */
  public static Map<String, String> ofFlink(Plan plan, String writer) {
    Map<String, String> core = new TreeMap<>();
    core.put("hoodie.table.name", plan.get("table.name"));
    core.put(
        "hoodie.datasource.write.recordkey.field",
        String.join(",", Json.texts(plan.json(), "table.key")));
    core.put(
        "hoodie.datasource.write.partitionpath.field",
        String.join(",", Json.texts(plan.json(), "table.partition_by")));
    core.put(
        "hoodie.datasource.write.payload.class",
        "org.apache.hudi.common.model.EventTimeAvroPayload");
    core.put("hoodie.payload.ordering.field", "ts");
    plan.options(writer)
        .forEach(
            (key, value) -> {
              if (key.startsWith("hoodie.") || CORE_KEY.containsKey(key)) {
                core.put(CORE_KEY.getOrDefault(key, key), value);
              }
            });
    return core;
  }

  public static HoodieWriteConfig config(
      Plan plan, Map<String, String> options, EngineType engine) {
    Properties properties = new Properties();
    properties.putAll(options);
    // As Spark's data source does.
    properties.putIfAbsent(
        "hoodie.table.type",
        options.getOrDefault("hoodie.datasource.write.table.type", "COPY_ON_WRITE"));
    properties.put("hoodie.embed.timeline.server", "false");
    properties.put("hoodie.auto.commit", "false");
    return HoodieWriteConfig.newBuilder()
        .withEngineType(engine)
        .withProperties(properties)
        .withPath(plan.get("table.path"))
        .withSchema(SCHEMA)
        .build();
  }
}
