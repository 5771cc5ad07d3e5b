package conformance.connector;

import static conformance.connector.Model.rows;
import static conformance.support.Workload.MOR;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import conformance.flink.Stream;
import conformance.support.DeletionVectors;
import conformance.support.Plan;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The deletion-vectors check on the log files that Flink writes. */
class DeletionVectorsTest extends OnFlink {
  @Test
  void logsOfDeletesAreToldFromLogsOfData() {
    Plan plan = plan(MOR);
    Model model = new Model(true);
    Stream stream = stream(plan, "ingest");
    int trigger = Integer.parseInt(plan.get("table_services.compaction.delta_commits"));
    for (int round = 1; round <= trigger; round++) {
      stream.commit(model.upsert(rows(0, 8, "round " + round, round)));
      if (round < trigger) {
        assertEquals("UNHEALTHY", DeletionVectors.of(plan.table()).status());
      }
    }
    stream.job.await("the table is compacted", () -> !plan.table().compactions().isEmpty());
    assertEquals(0, DeletionVectors.of(plan.table()).observed("log.files"));

    stream.commit(model.delete(0, 1));
    DeletionVectors deleted = DeletionVectors.of(plan.table());
    assertEquals("HEALTHY", deleted.status(), deleted::toString);
    assertEquals(1, deleted.observed("delete.blocks"));
    assertEquals(1, deleted.observed("delete.blocks.without.positions"));

    stream.commit(model.upsert(rows(2, 3, "updated", trigger + 1)));
    DeletionVectors updated = DeletionVectors.of(plan.table());
    assertEquals("UNHEALTHY", updated.status(), updated::toString);
    assertEquals(1, updated.groups().size(), updated::toString);
    Path group = Path.of(updated.groups().get(0));
    assertEquals("p=" + Model.home(2), group.getParent().toString());
    assertTrue(plan.table().baseFiles().toString().contains(group + "_"));
  }
}
