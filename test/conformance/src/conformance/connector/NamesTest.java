package conformance.connector;

import static conformance.connector.Model.rows;
import static conformance.support.Workload.COW;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonPrimitive;
import conformance.flink.Cluster;
import conformance.flink.Job;
import conformance.support.Plan;
import conformance.support.Script;
import conformance.support.Suite;
import conformance.support.Table;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.catalog.ObjectPath;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Flink's own parser reads a hostile name, comment and path as the text that the user gave. */
class NamesTest extends OnFlink {
  @ParameterizedTest
  @ValueSource(strings = {"x`); DROP TABLE y; --", "it's \"q\" \\' $(z) é東", "a'', 'b' = 'c"})
  void hostileTextStaysText(String text) throws Exception {
    Table table = new Table(Suite.newDirectory("hostile").resolve(text.replace("\\", "")));
    String facts =
        """
{table: {name: %s, path: %s, columns: [
  {name: id, type: 'BIGINT NOT NULL'}, {name: v, type: STRING, comment: %1$s}, {name: w, type: STRING},
  {name: ts, type: 'BIGINT NOT NULL'}, {name: p, type: STRING}]}}""";
    String path = "file://" + table.directory();
    Plan plan = plan(COW, facts.formatted(new JsonPrimitive(text), new JsonPrimitive(path)));
    Script script = plan.script("ingest");

    TableEnvironment session = Cluster.session(script, Map.of());
    String database = plan.get("table.database");
    assertEquals(List.of(text), List.of(session.listTables("default_catalog", database)));
    var declared =
        session
            .getCatalog("default_catalog")
            .orElseThrow()
            .getTable(new ObjectPath(database, text));
    assertEquals(
        List.of("id", "v", "w", "ts", "p"),
        declared.getUnresolvedSchema().getColumns().stream()
            .map(column -> column.getName())
            .toList());
    assertEquals(path, declared.getOptions().get("path"));

    Job job = follow(script, Map.of());
    feed(plan, "ingest").add(rows(0, 4, "first", 1));
    job.checkpointUntil("a commit lands at that path", () -> !table.writes().isEmpty());
    assertTrue(table.exists());
  }
}
