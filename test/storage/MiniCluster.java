import java.io.File;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/** Serves a local folder's copy as /lake on a loopback HDFS, until standard input ends. */
public final class MiniCluster {
  private MiniCluster() {}

  /** The arguments: a working folder and the folder to copy. */
  public static void main(String[] arguments) throws Exception {
    File storage = new File(arguments[0], "dfs");
    try (MiniDFSCluster cluster = new MiniDFSCluster.Builder(new Configuration(), storage).build()) {
      cluster.waitActive();
      cluster.getFileSystem().copyFromLocalFile(new Path(arguments[1]), new Path("/lake"));
      System.out.println("port " + cluster.getNameNodePort());
      System.in.readAllBytes();
    }
  }
}
