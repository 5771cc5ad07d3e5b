package conformance.connector;

import conformance.flink.Cluster;
import conformance.support.Disk;
import conformance.support.Plan;
import conformance.support.Script;
import conformance.support.Table;
import conformance.support.Workload;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.types.Row;

/** A table with amounts and times, tables derived from it, and what a batch query makes of it. */
final class Sales {
  /** A derived table's facts; its columns; and the same columns, computed from {@code %s}. */
  private record Derived(String facts, String columns, String recomputation) {}

  private static final String WINDOWS =
      """
SELECT v, TUMBLE_START(sold, INTERVAL '15' MINUTE) AS s, TUMBLE_END(sold, INTERVAL '15' MINUTE) AS e,
       SUM(amount) AS total, COUNT(*) AS sales, MAX(amount) AS best
FROM %s WHERE ARRAY[amount > 0][1] AND sold IS NOT NULL GROUP BY v, TUMBLE(sold, INTERVAL '15' MINUTE)""";

  private static final Map<String, Derived> DERIVED =
      Map.of(
          "windows",
          new Derived(
              """
              filter: 'amount > 0', window: {column: sold, size: 15m, lateness: 1m}, group_by: [v],
              select: [{name: total, expression: 'SUM(amount)', type: BIGINT},
                       {name: sales, expression: 'COUNT(*)'},
                       {name: best, expression: 'MAX(amount)', type: BIGINT}]""",
              "v, window_start, window_end, total, sales, best",
              WINDOWS),
          "big",
          new Derived(
              "filter: 'amount >= 50', select: [p, {name: twice, expression: 'amount * 2', type:"
                  + " BIGINT}]",
              "p, twice",
              "SELECT p, amount * 2 FROM %s WHERE ARRAY[amount >= 50][1]"),
          "overall",
          new Derived(
              "from: windows, select: [{name: total, expression: 'SUM(total)', type: BIGINT}]",
              "total",
              "SELECT SUM(total) FROM (" + WINDOWS + ")"),
          "busy",
          new Derived(
              "from: windows, filter: 'sales > 1'",
              "v, window_start, total",
              "SELECT v, s, total FROM (" + WINDOWS + ") WHERE sales > 1"));

  private static final String[] GROUPS = {null, "", "a,b:c", "null"};
  private static final LocalDateTime NOON = LocalDateTime.of(2026, 3, 1, 12, 0);

  private Sales() {}

  /** Each of the tables is a name and its timing, as in {@code big inline}. */
  static Plan plan(List<String> tables, String... facts) {
    Workload workload =
        new Workload(facts)
            .with("{operations: {freshness: 4s, history: 5m}}")
            .columns(
                List.of(
                    "id BIGINT NOT NULL",
                    "v STRING",
                    "w STRING",
                    "ts BIGINT NOT NULL",
                    "p STRING",
                    "amount BIGINT",
                    "sold TIMESTAMP(3)"));
    List<String> derived = new ArrayList<>();
    for (String table : tables) {
      String[] words = table.split(" ");
      derived.add(
          "{name: %s, runs: %s, path: '%s', %s}"
              .formatted(
                  words[0],
                  words[1],
                  table(workload, words[0]).uri(),
                  DERIVED.get(words[0]).facts()));
    }
    return workload.with("{derived: [" + String.join(", ", derived) + "]}").plan();
  }

  /**
   * Each version changes a row's amount. Some also change its group or its window, back in time.
   */
  static List<Row> rows(long first, long end, long version, boolean moves) {
    return Model.each(
        first,
        end,
        id ->
            Row.of(
                id,
                GROUPS[Math.floorMod(id + (id % 3 == 0 ? version : 0), GROUPS.length)],
                "w",
                version,
                Model.home(id + (moves ? version : 0)),
                (id * 37 + version * 41) % 110 - 10,
                id % 11 == 10 ? null : NOON.plusMinutes(id * 7 % 40 - (id % 2) * version * 9)));
  }

  static Table table(Workload workload, String name) {
    return new Table(workload.table().directory().resolveSibling(name));
  }

  static Script script(Plan plan, String name) {
    return new Script(Disk.read(plan.file("derived/" + name + ".sql")));
  }

  static List<Row> recomputed(Plan plan, String name) {
    Script table = plan.script("ingest").onlyTable(plan.workload().name());
    return Cluster.query(table, DERIVED.get(name).recomputation());
  }

  static List<Row> stored(Plan plan, String name) {
    return Cluster.query(
        script(plan, name).onlyTable(name), "SELECT " + DERIVED.get(name).columns() + " FROM %s");
  }
}
