package conformance.core;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonObject;
import conformance.release.Locks;
import conformance.support.Jars;
import conformance.support.Json;
import conformance.support.Plan;
import conformance.support.Servers;
import conformance.support.Workload;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The DynamoDB lock and Glue sync against moto, on the releases whose hudi-aws can be had. */
@EnabledIf("hasAwsModule")
class AwsTest {
  private static final String GLUE_SYNC = "org.apache.hudi.aws.sync.AwsGlueCatalogSyncTool";

  static boolean hasAwsModule() {
    return Jars.has(GLUE_SYNC);
  }

  @Test
  void dynamoDbExcludes() {
    Locks.assertExcludes(
        "{operations: {lock: {backend: dynamodb, table: locks, region: us-east-1}}}",
        "dynamodb",
        Map.of("hoodie.write.lock.dynamodb.endpoint_url", Servers.aws()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"trino", "hive", "trino hive"})
  void glueRegistersThePromisedNames(String engines) throws Exception {
    String readers =
        engines
            .replace(" ", ",")
            .replace("trino", "{engine: trino, freshness: 1h}")
            .replace("hive", "{engine: hive, freshness: 2m}");
    Workload workload =
        new Workload(Locks.TWO_WRITERS, Workload.zooKeeperLock(Servers.zooKeeper()));
    Plan local = workload.plan();
    new JavaClientTest().fill(local);
    Plan plan =
        workload
            .with(
                "{readers: ["
                    + readers
                    + "], table: {path: 's3://lake/t'}, catalog: {discovery: true, existing:"
                    + " glue}}")
            .plan();
    plan.expect("catalog_sync.mode", "GLUE");

    // What Flink's connector makes of its options, but for a table on the local disk.
    Map<String, String> options = plan.options("ingest");
    Properties properties = new Properties();
    properties.putAll(options);
    properties.put("hoodie.datasource.meta.sync.base.path", local.table().uri());
    properties.put("hoodie.datasource.hive_sync.database", options.get("hive_sync.db"));
    properties.put("hoodie.datasource.hive_sync.table", options.get("hive_sync.table"));
    properties.put(
        "hoodie.datasource.hive_sync.table.strategy",
        options.getOrDefault("hive_sync.table.strategy", "ALL"));
    properties.put("hoodie.datasource.hive_sync.partition_fields", "p");
    properties.put("hoodie.aws.glue.endpoint", Servers.aws());
    properties.put("hoodie.aws.glue.region", "us-east-1");
    try (AutoCloseable tool =
        (AutoCloseable)
            Class.forName(GLUE_SYNC)
                .getConstructor(Properties.class, Configuration.class)
                .newInstance(properties, new Configuration())) {
      Jars.call(tool, "syncHoodieTable");
    }

    String database = plan.get("catalog_sync.database");
    Map<String, JsonObject> registered = new HashMap<>();
    for (JsonObject table :
        Json.objects(glue("GetTables", "{DatabaseName: " + database + "}"), "TableList")) {
      registered.put(Json.text(table, "Name"), table);
    }
    registered.keySet().removeIf(name -> !name.startsWith(workload.name()));
    assertEquals(Set.copyOf(Json.texts(plan.json(), "catalog_sync.tables")), registered.keySet());
    for (JsonObject reader : Json.objects(plan.json(), "readers")) {
      String name = Json.text(reader, "table").replaceFirst(".*\\.", "");
      boolean merges =
          Json.text(registered.get(name), "StorageDescriptor.InputFormat").contains("Realtime");
      assertEquals(!Json.text(reader, "view").equals("read_optimized"), merges);
      assertEquals(
          1,
          Json.objects(
                  glue(
                      "GetPartitions",
                      "{DatabaseName: %s, TableName: %s}".formatted(database, name)),
                  "Partitions")
              .size());
    }
  }

  private static JsonObject glue(String action, String arguments) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(Servers.aws()))
            .header("X-Amz-Target", "AWSGlue." + action)
            .header("Content-Type", "application/x-amz-json-1.1")
            .header(
                "Authorization",
                "AWS4-HMAC-SHA256 Credential=testing/20240101/us-east-1/glue/aws4_request")
            .POST(HttpRequest.BodyPublishers.ofString(Json.parse(arguments).toString()))
            .build();
    HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    return Json.parse(client.send(request, HttpResponse.BodyHandlers.ofString()).body());
  }
}
