package conformance.flink;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.flink.types.Row;

/** A replayable log of rows, which a test appends to and a job reads as it would a Kafka topic. */
public final class Feed {
  private static final Map<String, Feed> BY_NAME = new ConcurrentHashMap<>();

  private final List<List<Row>> batches = new CopyOnWriteArrayList<>();
  private CompletableFuture<Void> changed = new CompletableFuture<>();
  private volatile int start;
  private volatile int delivered;
  private volatile boolean bounded;
  private volatile boolean held;
  private boolean failing;

  /** The feed that a table with the option {@code 'feed' = name} reads. */
  public static Feed named(String name) {
    return BY_NAME.computeIfAbsent(name, key -> new Feed());
  }

  /** No checkpoint falls inside a batch. */
  public synchronized void add(List<Row> batch) {
    batches.add(List.copyOf(batch));
    wake();
  }

  /** Makes a new job begin after all rows so far, and end at the last row or never. */
  public void prepareJob(boolean ends) {
    start = batches.size();
    delivered = start;
    bounded = ends;
  }

  /** Makes the reader throw once, so that the job recovers from its last checkpoint. */
  public synchronized void failOnce() {
    failing = true;
    delivered = -1;
    wake();
  }

  /** While held, a bounded feed does not end. */
  public synchronized void hold(boolean value) {
    held = value;
    wake();
  }

  public boolean isDelivered() {
    return delivered == batches.size();
  }

  boolean isBounded() {
    return bounded;
  }

  boolean ends() {
    return bounded && !held;
  }

  int start() {
    return start;
  }

  /** The batch at a position, or null if there is none yet. */
  synchronized List<Row> read(int position) {
    if (failing) {
      failing = false;
      throw new IllegalStateException("the test asked for this failure");
    }
    return position < batches.size() ? batches.get(position) : null;
  }

  void deliveredUpTo(int position) {
    delivered = position;
  }

  synchronized CompletableFuture<Void> available(int position) {
    return failing || ends() || position < batches.size()
        ? CompletableFuture.completedFuture(null)
        : changed;
  }

  private void wake() {
    changed.complete(null);
    changed = new CompletableFuture<>();
  }
}
