package conformance.support;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;

/** Waits on conditions. The limit only turns a hang into a failure, so it is generous. */
public final class Wait {
  public static final Duration LIMIT =
      Duration.ofSeconds(Long.getLong("conformance.patience", 180));

  private Wait() {}

  public static void until(String what, Callable<Boolean> condition) {
    Instant deadline = Instant.now().plus(LIMIT);
    long pause = 20;
    while (!get(condition)) {
      if (Instant.now().isAfter(deadline)) {
        throw new AssertionError("gave up waiting until " + what);
      }
      sleep(pause);
      pause = Math.min(pause + 20, 250);
    }
  }

  /** Runs a call whose checked exceptions can only mean that the test has failed. */
  public static <T> T get(Callable<T> call) {
    try {
      return call.call();
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  private static void sleep(long milliseconds) {
    try {
      Thread.sleep(milliseconds);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
