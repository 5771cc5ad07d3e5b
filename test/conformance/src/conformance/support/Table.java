package conformance.support;

import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** A Hudi table on the local disk, seen through its file names alone. */
public record Table(Path directory) {
  public String uri() {
    return "file://" + directory;
  }

  public boolean exists() {
    return Files.exists(directory.resolve(".hoodie/hoodie.properties"));
  }

  public String property(String key) {
    Properties properties = new Properties();
    return Wait.get(
        () -> {
          properties.load(
              new StringReader(Disk.read(directory.resolve(".hoodie/hoodie.properties"))));
          return properties.getProperty(key);
        });
  }

  /** Timeline files such as {@code 2026…123.clean} or {@code 2026…123.compaction.requested}. */
  public List<String> instants(String suffix) {
    Path timeline = directory.resolve(".hoodie/timeline");
    return Disk.list(Files.exists(timeline) ? timeline : directory.resolve(".hoodie")).stream()
        .map(file -> file.getFileName().toString())
        .filter(name -> name.matches("[0-9_]+\\." + suffix))
        .toList();
  }

  public boolean isMergeOnRead() {
    return "MERGE_ON_READ".equals(property("hoodie.table.type"));
  }

  /** Completed inserts, upserts and deletes. */
  public List<String> writes() {
    return exists() ? instants(isMergeOnRead() ? "deltacommit" : "commit") : List.of();
  }

  public List<String> compactions() {
    return isMergeOnRead() ? instants("commit") : List.of();
  }

  /** Data files whose path below the table matches the pattern. */
  public List<Path> files(String pattern) {
    List<Path> found = new ArrayList<>();
    collect(directory, found);
    return found.stream()
        .filter(file -> directory.relativize(file).toString().matches(pattern))
        .toList();
  }

  public List<Path> baseFiles() {
    return files(".*\\.parquet");
  }

  private static void collect(Path directory, List<Path> found) {
    for (Path entry : Disk.list(directory)) {
      if (!Files.isDirectory(entry)) {
        found.add(entry);
      } else if (!entry.endsWith(".hoodie")) {
        collect(entry, found);
      }
    }
  }
}
