package conformance.core;

import conformance.release.Settings;
import conformance.release.TwoWriters;
import conformance.support.Jars;
import conformance.support.Plan;
import conformance.support.Wait;
import conformance.support.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hudi.client.HoodieJavaWriteClient;
import org.apache.hudi.client.WriteStatus;
import org.apache.hudi.client.common.HoodieJavaEngineContext;
import org.apache.hudi.common.engine.EngineType;
import org.apache.hudi.common.model.EventTimeAvroPayload;
import org.apache.hudi.common.model.HoodieBaseFile;
import org.apache.hudi.common.model.HoodieRecord;
import org.apache.hudi.common.model.HoodieRecordLocation;
import org.apache.hudi.common.util.Option;
import org.apache.hudi.index.bucket.BucketIdentifier;
import org.apache.hudi.index.bucket.HoodieSimpleBucketIndex;
import org.apache.hudi.storage.hadoop.HadoopStorageConfiguration;
import org.apache.hudi.table.HoodieJavaTable;
import org.apache.hudi.table.HoodieTable;
import org.apache.parquet.avro.AvroParquetReader;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;

/**
 * Both writers are Java clients. That client has no bucket index, so rows are placed as Flink
 * places them.
 */
class JavaClientTest extends TwoWriters {
  private final Configuration hadoop = new Configuration();
  private final HoodieJavaEngineContext context =
      new HoodieJavaEngineContext(new HadoopStorageConfiguration(hadoop));

  @Override
  protected String tableUnderOcc() {
    return Workload.MOR;
  }

  @Override
  protected Pending startAsFlink(Plan plan, List<Row> rows) {
    return start(plan, client(plan, Settings.ofFlink(plan, "ingest")), rows);
  }

  @Override
  protected void writeAsSpark(Plan plan, List<Row> rows) {
    start(plan, client(plan, plan.properties("writers/spark.properties")), rows).commit();
  }

  /** Compacts, then reads the base files. */
  @Override
  protected List<Row> read(Plan plan) {
    Map<String, String> options = Settings.ofFlink(plan, "ingest");
    options.put("hoodie.compact.inline.max.delta.commits", "1");
    List<Row> rows = new ArrayList<>();
    try (HoodieJavaWriteClient<EventTimeAvroPayload> client = client(plan, options)) {
      Jars.call(client, "compact", client.scheduleCompaction(Option.empty()).get(), true);
      HoodieTable<?, ?, ?, ?> table = HoodieJavaTable.create(client.getConfig(), context);
      for (String partition : List.of(directory(plan, "old"), directory(plan, "new"))) {
        table
            .getBaseFileOnlyView()
            .getLatestBaseFiles(partition)
            .forEach(file -> rows.addAll(Wait.get(() -> read(file))));
      }
    }
    return rows;
  }

  private List<Row> read(HoodieBaseFile file) throws IOException {
    List<Row> rows = new ArrayList<>();
    try (ParquetReader<GenericRecord> reader =
        AvroParquetReader.<GenericRecord>builder(
                HadoopInputFile.fromPath(new Path(file.getPath()), hadoop))
            .build()) {
      for (GenericRecord row = reader.read(); row != null; row = reader.read()) {
        rows.add(
            new Row(
                (Long) row.get("id"),
                row.get("v").toString(),
                (Long) row.get("ts"),
                row.get("p").toString()));
      }
    }
    return rows;
  }

  private HoodieJavaWriteClient<EventTimeAvroPayload> client(
      Plan plan, Map<String, String> options) {
    Map<String, String> all = new HashMap<>(options);
    all.put("hoodie.index.class", HoodieSimpleBucketIndex.class.getName());
    return new HoodieJavaWriteClient<>(context, Settings.config(plan, all, EngineType.FLINK));
  }

  private Pending start(
      Plan plan, HoodieJavaWriteClient<EventTimeAvroPayload> client, List<Row> rows) {
    String instant = client.startCommit();
    HoodieTable<?, ?, ?, ?> table = HoodieJavaTable.create(client.getConfig(), context);
    table.getActiveTimeline().transitionRequestedToInflight("deltacommit", instant);
    HoodieSimpleBucketIndex index = (HoodieSimpleBucketIndex) table.getIndex();
    boolean nonBlocking =
        client.getConfig().getWriteConcurrencyMode().name().startsWith("NON_BLOCKING");
    Map<String, String> fileIds = new HashMap<>();
    List<HoodieRecord<EventTimeAvroPayload>> records = records(plan, rows);
    for (HoodieRecord<EventTimeAvroPayload> record : records) {
      int bucket =
          (Integer)
              Jars.call(
                  BucketIdentifier.class,
                  "getBucketId",
                  List.of(record.getRecordKey()),
                  client.getConfig().getBucketIndexNumBuckets());
      HoodieRecordLocation location =
          index
              .loadBucketIdToFileIdMappingForPartition(table, record.getPartitionPath())
              .get(bucket);
      if (location == null) {
        String fileId =
            fileIds.computeIfAbsent(
                record.getPartitionPath() + bucket, key -> newFileId(bucket, nonBlocking));
        location = new HoodieRecordLocation(instant, fileId);
      }
      record.unseal();
      record.setCurrentLocation(location);
    }
    List<WriteStatus> written = client.upsertPreppedRecords(records, instant);
    return new Pending(client, instant, () -> client.commit(instant, written));
  }

  private static String newFileId(int bucket, boolean nonBlocking) {
    return (String)
        Jars.call(
            BucketIdentifier.class,
            nonBlocking ? "newBucketFileIdForNBCC" : "newBucketFileIdPrefix",
            bucket);
  }
}
