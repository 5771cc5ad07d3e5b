package conformance.servers;

import java.io.File;
import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.Driver;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.session.SessionState;

/** Runs statements through Hive's own driver. The first argument is the metastore's address. */
public final class HiveSql {
  private HiveSql() {}

  public static void main(String[] arguments) {
    HiveConf conf = new HiveConf();
    conf.set("hive.metastore.uris", arguments[0]);
    conf.set("hive.metastore.connect.retries", "1");
    conf.set("hive.exec.scratchdir", new File("scratch").toURI().toString());
    conf.set("hive.exec.local.scratchdir", new File("local").getAbsolutePath());
    try {
      SessionState.start(conf);
      Hive.get(conf); // The driver would hang on a failure here.
      Driver driver = new Driver(conf);
      for (String statement : List.of(arguments).subList(1, arguments.length)) {
        if (driver.run(statement).getResponseCode() != 0) {
          System.exit(1);
        }
      }
    } catch (Exception | LinkageError e) {
      e.printStackTrace();
      System.exit(1);
    }
    System.exit(0);
  }
}
