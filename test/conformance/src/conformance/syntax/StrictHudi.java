package conformance.syntax;

import conformance.flink.FeedFactory;
import conformance.support.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.RowLevelModificationScanContext;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.SinkV2Provider;
import org.apache.flink.table.connector.sink.abilities.SupportsOverwrite;
import org.apache.flink.table.connector.sink.abilities.SupportsPartitioning;
import org.apache.flink.table.connector.sink.abilities.SupportsRowLevelDelete;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;

/**
 * A connector named {@code hudi} that writes nothing and, unlike the real one, checks every option.
 */
public final class StrictHudi implements DynamicTableSinkFactory, DynamicTableSourceFactory {
  /** Flink makes its own instances, so the test hands the profile over here. */
  static Profile profile;

  @Override
  public String factoryIdentifier() {
    return "hudi";
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of();
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return Set.of();
  }

  @Override
  public DynamicTableSink createDynamicTableSink(Context context) {
    return new Sink(Boolean.parseBoolean(checked(context).get("changelog.enabled")));
  }

  @Override
  public DynamicTableSource createDynamicTableSource(Context context) {
    Map<String, String> options = checked(context);
    boolean streams = Boolean.parseBoolean(options.get("read.streaming.enabled"));
    boolean changes =
        options.containsKey("changelog.enabled") || options.containsKey("cdc.enabled");
    return FeedFactory.empty(
        streams && changes ? ChangelogMode.all() : ChangelogMode.insertOnly(),
        !streams,
        context.getPhysicalRowDataType());
  }

  private static Map<String, String> checked(Context context) {
    Map<String, String> options = context.getCatalogTable().getOptions();
    List<String> objections = new ArrayList<>();
    options.forEach((key, value) -> profile.objection(key, value).ifPresent(objections::add));
    if (!objections.isEmpty()) {
      throw new ValidationException(String.join("; ", objections));
    }
    return options;
  }

  /** With the abilities and changelog modes of Hudi's sink. */
  private record Sink(boolean keepsChangelog)
      implements DynamicTableSink, SupportsPartitioning, SupportsOverwrite, SupportsRowLevelDelete {
    @Override
    public ChangelogMode getChangelogMode(ChangelogMode requested) {
      return keepsChangelog ? ChangelogMode.all() : ChangelogMode.upsert();
    }

    @Override
    public SinkRuntimeProvider getSinkRuntimeProvider(DynamicTableSink.Context context) {
      return SinkV2Provider.of(new DiscardingSink<>());
    }

    @Override
    public RowLevelDeleteInfo applyRowLevelDelete(RowLevelModificationScanContext context) {
      return new RowLevelDeleteInfo() {};
    }

    @Override
    public void applyStaticPartition(Map<String, String> partition) {}

    @Override
    public void applyOverwrite(boolean overwrite) {}

    @Override
    public DynamicTableSink copy() {
      return this;
    }

    @Override
    public String asSummaryString() {
      return "strict hudi";
    }
  }
}
