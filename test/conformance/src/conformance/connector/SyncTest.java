package conformance.connector;

import static conformance.connector.Model.each;
import static conformance.connector.Model.row;
import static conformance.support.Workload.COW;
import static conformance.support.Workload.FLAT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import conformance.flink.Stream;
import conformance.support.Json;
import conformance.support.Plan;
import conformance.support.Servers;
import conformance.support.Wait;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sync to a real Hive metastore: the promised names exist, and each shows the promised view. */
class SyncTest extends OnFlink {
  static final String BASE_FILES = "{engine: trino, version: '479', freshness: 1h}";
  static final String MERGED = "{engine: hive, freshness: 2m}";

  static String metastore() {
    return "{catalog: {discovery: true, existing: hms, metastore_uris: ['"
        + Servers.metastore()
        + "']}}";
  }

  static HiveMetaStoreClient client() {
    return client(Servers.metastore());
  }

  static HiveMetaStoreClient client(String uri) {
    HiveConf conf = new HiveConf();
    conf.set("hive.metastore.uris", uri);
    return Wait.get(() -> new HiveMetaStoreClient(conf));
  }

  static String readers(String strategy) {
    return "{readers: [%s]}"
        .formatted(
            strategy.equals("RO")
                ? BASE_FILES
                : strategy.equals("RT") ? MERGED : BASE_FILES + ", " + MERGED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"RO", "RT", "ALL"})
  void mergeOnRead(String strategy) throws Exception {
    check(
        plan(metastore(), readers(strategy)).expect("catalog_sync.strategy", strategy),
        List.of("p=10%253A00", "p=north"));
  }

  @Test
  void copyOnWriteWithoutPartitions() throws Exception {
    check(plan(metastore(), readers("RO"), COW, FLAT), List.of());
  }

  static void awaitSync(Plan plan, Stream stream) {
    String database = plan.get("catalog_sync.database");
    HiveMetaStoreClient metastore = client();
    for (String name : Json.texts(plan.json(), "catalog_sync.tables")) {
      // Hudi writes this property last.
      stream.job.await(
          name + " is synced",
          () ->
              metastore.tableExists(database, name)
                  && metastore
                      .getTable(database, name)
                      .getParameters()
                      .containsKey("last_commit_time_sync"));
    }
    metastore.close();
  }

  private void check(Plan plan, List<String> partitions) throws Exception {
    plan.expect("catalog_sync.mode", "HMS");
    String database = plan.get("catalog_sync.database");
    List<String> promised = Json.texts(plan.json(), "catalog_sync.tables");
    Predicate<String> ours = name -> name.startsWith(plan.get("table.name"));
    Stream stream = stream(plan, "ingest");
    stream.commit(each(0, 4, id -> row(id, "first", 1, id < 2 ? "north" : "10:00")));
    awaitSync(plan, stream);
    HiveMetaStoreClient metastore = client();
    stream.close();

    assertEquals(
        Set.copyOf(promised),
        Set.copyOf(metastore.getAllTables(database).stream().filter(ours).toList()));
    for (JsonObject reader : Json.objects(plan.json(), "readers")) {
      Table table =
          metastore.getTable(database, Json.text(reader, "table").replaceFirst(".*\\.", ""));
      boolean merges = table.getSd().getInputFormat().contains("Realtime");
      assertEquals(
          plan.table().isMergeOnRead() && !Json.text(reader, "view").equals("read_optimized"),
          merges);
      assertTrue(table.getSd().getLocation().endsWith(plan.table().directory().toString()));
      assertTrue(
          table.getSd().getCols().stream()
              .map(FieldSchema::getName)
              .toList()
              .containsAll(List.of("id", "v", "w", "ts")));
      assertEquals(
          partitions, metastore.listPartitionNames(database, table.getTableName(), (short) -1));
    }
    metastore.close();
  }
}
