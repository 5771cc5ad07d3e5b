package conformance.connector;

import static conformance.connector.Model.rows;
import static conformance.support.Workload.APPEND;
import static conformance.support.Workload.MOR;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import conformance.flink.Stream;
import conformance.support.Health;
import conformance.support.Plan;
import org.junit.jupiter.api.Test;

/** The health check raises no alarm at any point of a table's life, and does when it should. */
class HealthTest extends OnFlink {
  private static final String SHORT_HISTORY = "{operations: {history: 10m}}";

  @Test
  void mergeOnReadIsHealthyAfterEveryCommit() {
    Plan plan = plan(MOR, SHORT_HISTORY);
    writePastArchival(plan);
    assertFalse(plan.table().compactions().isEmpty(), "the table is not compacted");
    assertFalse(plan.table().instants("clean").isEmpty(), "the table is not cleaned");
    assertEquals(
        "HEALTHY",
        Health.verdicts(plan, "--sql", plan.file("writers/ingest.sql")).get("compaction"));
  }

  @Test
  void appendsAreHealthyThoughNeverCleaned() {
    Plan plan = plan(APPEND, SHORT_HISTORY);
    writePastArchival(plan);
    assertTrue(plan.table().instants("clean").isEmpty(), "something was cleaned");
  }

  @Test
  void compactionThatNobodyRunsIsUnhealthy() {
    Plan plan = plan(MOR);
    Stream stream = stream(plan, plan.script("ingest").with("compaction.async.enabled", "false"));
    for (int commits = 1; commits <= 11; commits++) {
      stream.commit(rows(0, 1, "round " + commits, commits));
      assertEquals(
          commits <= 10 ? "HEALTHY" : "UNHEALTHY",
          Health.verdicts(plan, "--props", plan.file("health.properties")).get("compaction"));
    }
    assertTrue(Health.report(plan).contains("is scheduled but not executed"));
  }

  private void writePastArchival(Plan plan) {
    int rounds = Integer.parseInt(plan.get("table_services.archival.max_commits")) + 8;
    Stream stream = stream(plan, "ingest").afterEachCommit(table -> Health.expectHealthy(plan));
    for (int round = 0; round < rounds; round++) {
      stream.commit(rows(0, 1, "round " + round, round));
    }
    assertTrue(plan.table().writes().size() < rounds, "the timeline is not archived");
  }
}
