package conformance.support;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Shares a suite's tests among JVMs: each runs those that it reaches first. Threads would not do,
 * since Hudi's connector keeps static caches that jobs of different tests would race on.
 */
public final class Claims implements ExecutionCondition {
  static final String ATTEMPT = "conformance.attempt";
  static final String TAKEN = "another JVM runs it";

  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    String id = context.getUniqueId();
    boolean isTest = id.matches(".*/\\[(method|test-template-invocation):[^/]*");
    return !isTest || Wait.get(() -> claim(id + context.getConfigurationParameter(ATTEMPT)))
        ? ConditionEvaluationResult.enabled(null)
        : ConditionEvaluationResult.disabled(TAKEN);
  }

  private static boolean claim(String id) throws IOException {
    Path claims = Files.createDirectories(Suite.work().resolve(Suite.name()).resolve("claims"));
    return claims
        .resolve(UUID.nameUUIDFromBytes(id.getBytes(StandardCharsets.UTF_8)).toString())
        .toFile()
        .createNewFile();
  }
}
