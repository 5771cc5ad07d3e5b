package conformance.spark;

import conformance.support.Disk;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;

/** A local Spark session, and a DataFrame writer that takes all its options from a plan. */
public final class Spark {
  static final SparkSession SESSION =
      SparkSession.builder()
          .master("local[1]")
          .config("spark.driver.host", "127.0.0.1")
          .config("spark.driver.bindAddress", "127.0.0.1")
          .config("spark.ui.enabled", "false")
          .config("spark.sql.shuffle.partitions", "1")
          .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
          .config("spark.sql.extensions", "org.apache.spark.sql.hudi.HoodieSparkSessionExtension")
          .getOrCreate();

  private Spark() {}

  /**
   * For the connector's tests. Each three arguments are a write: properties file, table path and
   * query.
   */
  public static void main(String[] arguments) {
    try {
      for (int i = 0; i < arguments.length; i += 3) {
        Properties properties = new Properties();
        properties.load(new StringReader(Disk.read(Path.of(arguments[i]))));
        Map<String, String> options = new HashMap<>();
        properties
            .stringPropertyNames()
            .forEach(key -> options.put(key, properties.getProperty(key)));
        write(SESSION.sql(arguments[i + 2]), options, arguments[i + 1]);
      }
    } catch (Exception e) {
      e.printStackTrace();
      System.exit(1);
    }
    System.exit(0);
  }

  static void write(Dataset<Row> rows, Map<String, String> options, String path) {
    rows.write()
        .format("hudi")
        .options(options)
        .option("hoodie.embed.timeline.server", "false")
        .mode(SaveMode.Append)
        .save(path);
  }
}
