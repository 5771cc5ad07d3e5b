package conformance.support;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;

/** File access without checked exceptions, for use in conditions. */
public final class Disk {
  private Disk() {}

  public static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Path write(Path file, String text) {
    return write(file, text, StandardOpenOption.TRUNCATE_EXISTING);
  }

  public static synchronized void appendLine(Path file, String line) {
    write(file, line + "\n", StandardOpenOption.APPEND);
  }

  /** The sorted entries of a directory; none if it does not exist yet. */
  public static List<Path> list(Path directory) {
    File[] entries = directory.toFile().listFiles();
    return entries == null ? List.of() : Arrays.stream(entries).map(File::toPath).sorted().toList();
  }

  private static Path write(Path file, String text, StandardOpenOption mode) {
    try {
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text, StandardOpenOption.CREATE, mode);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
