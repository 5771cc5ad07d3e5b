package conformance.flink;

import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.SourceProvider;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.DataType;

/** The connector {@code feed}. Its option {@code changelog} takes the workload's words. */
public final class FeedFactory implements DynamicTableSourceFactory {
  private static final ConfigOption<String> FEED =
      ConfigOptions.key("feed").stringType().noDefaultValue();
  private static final ConfigOption<String> CHANGELOG =
      ConfigOptions.key("changelog").stringType().defaultValue("insert_only");

  /** A table without rows, for plans that never run. */
  public static DynamicTableSource empty(ChangelogMode mode, boolean bounded, DataType type) {
    String name = bounded ? "empty" : "silent";
    Feed.named(name).prepareJob(bounded);
    return new FeedTable(name, mode, type);
  }

  @Override
  public String factoryIdentifier() {
    return "feed";
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of(FEED);
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return Set.of(CHANGELOG);
  }

  @Override
  public DynamicTableSource createDynamicTableSource(Context context) {
    FactoryUtil.TableFactoryHelper helper = FactoryUtil.createTableFactoryHelper(this, context);
    helper.validate();
    ChangelogMode mode =
        switch (helper.getOptions().get(CHANGELOG)) {
          case "retract" -> ChangelogMode.all();
          case "upsert" -> ChangelogMode.upsert();
          default -> ChangelogMode.insertOnly();
        };
    return new FeedTable(helper.getOptions().get(FEED), mode, context.getPhysicalRowDataType());
  }

  private record FeedTable(String feed, ChangelogMode mode, DataType type)
      implements ScanTableSource {
    @Override
    public ChangelogMode getChangelogMode() {
      return mode;
    }

    @Override
    public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
      return SourceProvider.of(new FeedSource(feed, context.createDataStructureConverter(type)));
    }

    @Override
    public DynamicTableSource copy() {
      return this;
    }

    @Override
    public String asSummaryString() {
      return "feed";
    }
  }
}
