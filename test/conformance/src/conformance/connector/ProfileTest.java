package conformance.connector;

import static org.junit.jupiter.api.Assertions.assertEquals;

import conformance.support.Drift;
import conformance.support.Profile;
import conformance.support.Suite;
import org.junit.jupiter.api.Test;

class ProfileTest extends OnFlink {
  @Test
  void profileMatchesTheBundle() {
    assertEquals("", String.join("\n", Drift.differences(Profile.of(Suite.hudi()))));
  }
}
