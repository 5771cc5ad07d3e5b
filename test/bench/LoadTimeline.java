import org.apache.hadoop.conf.Configuration;
import org.apache.hudi.common.table.HoodieTableMetaClient;
import org.apache.hudi.storage.hadoop.HadoopStorageConfiguration;

/** Loads a table's active timeline, as each of Hudi's tools does first, and prints its length. */
public final class LoadTimeline {
  private LoadTimeline() {}

  public static void main(String[] arguments) {
    HoodieTableMetaClient client =
        HoodieTableMetaClient.builder()
            .setConf(new HadoopStorageConfiguration(new Configuration()))
            .setBasePath(arguments[0])
            .build();
    System.out.println(client.getActiveTimeline().countInstants());
  }
}
