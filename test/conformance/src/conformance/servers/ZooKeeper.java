package conformance.servers;

import java.io.File;
import java.net.InetSocketAddress;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** A ZooKeeper server on a free loopback port, with its data in the working directory. */
public final class ZooKeeper {
  private ZooKeeper() {}

  public static void main(String[] arguments) throws Exception {
    System.setProperty("zookeeper.forceSync", "no");
    System.setProperty("zookeeper.preAllocSize", "1024");
    File data = new File("data");
    ServerCnxnFactory server =
        ServerCnxnFactory.createFactory(new InetSocketAddress("127.0.0.1", 0), 0);
    server.startup(new ZooKeeperServer(data, data, 3000));
    System.out.println("Running on 127.0.0.1:" + server.getLocalPort());
    server.join();
  }
}
