package conformance.connector;

import static conformance.connector.Model.join;
import static conformance.connector.Model.rows;
import static conformance.support.Workload.COW;
import static conformance.support.Workload.MOR;

import conformance.flink.Cluster;
import conformance.flink.Stream;
import conformance.support.Json;
import conformance.support.Plan;
import conformance.support.Script;
import conformance.support.Wait;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.CloseableIterator;
import org.junit.jupiter.api.Test;

/**
 * A streaming reader with the plan's options gets the changes from which the table can be rebuilt.
 */
class ChangesTest extends OnFlink {
  private static final String READER =
      "{readers: [{engine: flink, reads: changes}], operations: {freshness: 8s, history: 5m}}";

  @Test
  void changelogReachesTheReader() throws Exception {
    rebuild(plan(MOR, READER).expect("table.change_feed", "changelog"));
  }

  @Test
  void capturedChangesReachTheReader() throws Exception {
    rebuild(plan(COW, READER).expect("table.change_feed", "cdc"));
  }

  private void rebuild(Plan plan) throws Exception {
    Model model = new Model(true);
    Stream stream = stream(plan, "ingest");
    stream.commit(model.upsert(rows(0, 6, "first", 1)));

    Script reader = plan.script("ingest").replace(",\\s*PRIMARY KEY \\(`id`\\) NOT ENFORCED", "");
    for (Map.Entry<String, String> option :
        Json.textMembers(Json.objects(plan.json(), "readers").get(0), "options").entrySet()) {
      reader = reader.with(option.getKey(), option.getValue());
    }
    // Without checkpoints, results reach the client at once.
    reader = reader.replace("SET 'execution.checkpointing.interval'[^;]*;", "");
    CloseableIterator<Row> changes =
        Cluster.session(reader, Map.of())
            .executeSql("SELECT * FROM " + reader.hudiTable())
            .collect();
    try {
      List<Row> copy = new ArrayList<>();
      apply(changes, 6, copy);
      stream.commit(join(model.upsert(rows(0, 2, "second", 2)), model.delete(4, 6)));
      apply(changes, 6, copy);
      assertRows(model.rows(), copy);
    } finally {
      changes.close();
    }
  }

  private static void apply(CloseableIterator<Row> changes, int count, List<Row> copy)
      throws Exception {
    for (int i = 0; i < count; i++) {
      Row change =
          CompletableFuture.supplyAsync(changes::next)
              .get(Wait.LIMIT.toSeconds(), TimeUnit.SECONDS);
      if (change.getKind() == RowKind.INSERT || change.getKind() == RowKind.UPDATE_AFTER) {
        copy.add(Model.as(RowKind.INSERT, change));
      } else {
        copy.remove(Model.as(RowKind.INSERT, change));
      }
    }
  }
}
