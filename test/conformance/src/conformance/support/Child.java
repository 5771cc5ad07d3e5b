package conformance.support;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A process that a test starts. It ends with the test JVM at the latest. */
public final class Child implements AutoCloseable {
  private final Process process;
  private final Path log;

  public Child(String name, List<String> command, Map<String, String> environment) {
    Path directory = Suite.newDirectory(name);
    log = directory.resolve("output.log");
    ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
    builder.environment().putAll(environment);
    process = Wait.get(builder.redirectErrorStream(true).redirectOutput(log.toFile())::start);
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  /** The command for a JVM with this one's flags and the class path of the given suite. */
  public static List<String> java(String suite, String mainClass, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-cp", Suite.classPath(suite), mainClass));
    command.addAll(List.of(arguments));
    return command;
  }

  public String output() {
    return Disk.read(log);
  }

  /** Waits for a line of output and gives the pattern's first group. */
  public String awaitOutput(String pattern) {
    Matcher matcher = Pattern.compile(pattern).matcher("");
    Wait.until(
        log + " shows " + pattern,
        () -> {
          boolean alive = process.isAlive();
          if (matcher.reset(output()).find()) {
            return true;
          }
          if (!alive) {
            throw new AssertionError("the process ended early:\n" + output());
          }
          return false;
        });
    return matcher.group(1);
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  public int awaitExit() {
    Wait.until("the process that writes " + log + " ends", () -> !process.isAlive());
    return process.exitValue();
  }

  public void awaitSuccess() {
    assertEquals(0, awaitExit(), this::output);
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }
}
