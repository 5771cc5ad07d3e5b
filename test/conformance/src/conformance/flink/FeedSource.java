package conformance.flink;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.table.connector.RuntimeConverter;
import org.apache.flink.table.connector.source.DynamicTableSource.DataStructureConverter;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.Row;

/** Reads a feed in the first subtask, and keeps its position in checkpoints. */
record FeedSource(String name, DataStructureConverter converter)
    implements Source<RowData, FeedSource.Position, FeedSource.Position> {
  record Position(int batch) implements SourceSplit {
    @Override
    public String splitId() {
      return "feed";
    }
  }

  @Override
  public Boundedness getBoundedness() {
    return Feed.named(name).isBounded() ? Boundedness.BOUNDED : Boundedness.CONTINUOUS_UNBOUNDED;
  }

  @Override
  public SourceReader<RowData, Position> createReader(SourceReaderContext context) {
    converter.open(RuntimeConverter.Context.create(getClass().getClassLoader()));
    return new Reader(Feed.named(name), converter, context.getIndexOfSubtask() == 0);
  }

  @Override
  public SplitEnumerator<Position, Position> createEnumerator(
      SplitEnumeratorContext<Position> context) {
    return new NothingToAssign();
  }

  @Override
  public SplitEnumerator<Position, Position> restoreEnumerator(
      SplitEnumeratorContext<Position> context, Position state) {
    return new NothingToAssign();
  }

  @Override
  public SimpleVersionedSerializer<Position> getSplitSerializer() {
    return new Serializer();
  }

  @Override
  public SimpleVersionedSerializer<Position> getEnumeratorCheckpointSerializer() {
    return new Serializer();
  }

  private static final class Reader implements SourceReader<RowData, Position> {
    private final Feed feed;
    private final DataStructureConverter converter;
    private final boolean reads;
    private int position;

    Reader(Feed feed, DataStructureConverter converter, boolean reads) {
      this.feed = feed;
      this.converter = converter;
      this.reads = reads;
      position = feed.start();
    }

    @Override
    public InputStatus pollNext(ReaderOutput<RowData> output) {
      List<Row> batch = reads ? feed.read(position) : null;
      if (batch == null) {
        return feed.ends() ? InputStatus.END_OF_INPUT : InputStatus.NOTHING_AVAILABLE;
      }
      batch.forEach(row -> output.collect((RowData) converter.toInternal(row)));
      feed.deliveredUpTo(++position);
      return InputStatus.MORE_AVAILABLE;
    }

    @Override
    public CompletableFuture<Void> isAvailable() {
      return feed.available(reads ? position : Integer.MAX_VALUE);
    }

    @Override
    public List<Position> snapshotState(long checkpoint) {
      return new ArrayList<>(reads ? List.of(new Position(position)) : List.of());
    }

    @Override
    public void addSplits(List<Position> restored) {
      position = restored.get(0).batch();
    }

    @Override
    public void start() {}

    @Override
    public void notifyNoMoreSplits() {}

    @Override
    public void close() {}
  }

  private static final class NothingToAssign implements SplitEnumerator<Position, Position> {
    @Override
    public Position snapshotState(long checkpoint) {
      return new Position(0);
    }

    @Override
    public void start() {}

    @Override
    public void handleSplitRequest(int subtask, String host) {}

    @Override
    public void addSplitsBack(List<Position> splits, int subtask) {}

    @Override
    public void addReader(int subtask) {}

    @Override
    public void close() {}
  }

  private static final class Serializer implements SimpleVersionedSerializer<Position> {
    @Override
    public int getVersion() {
      return 1;
    }

    @Override
    public byte[] serialize(Position position) {
      return ByteBuffer.allocate(Integer.BYTES).putInt(position.batch()).array();
    }

    @Override
    public Position deserialize(int version, byte[] bytes) {
      return new Position(ByteBuffer.wrap(bytes).getInt());
    }
  }
}
