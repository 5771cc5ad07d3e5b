package conformance.support;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** One call of the built program. */
public record Hudiplan(int status, String output, String errors) {
  public static Hudiplan run(String... arguments) {
    List<String> command = new ArrayList<>(List.of(Suite.program()));
    command.addAll(List.of(arguments));
    return Wait.get(
        () -> {
          Process process = new ProcessBuilder(command).start();
          process.getOutputStream().close();
          String output =
              new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
          String errors =
              new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
          return new Hudiplan(process.waitFor(), output, errors);
        });
  }

  /** The output of a call that could read its input. */
  public JsonObject json() {
    assertTrue(status == 0 || status == 1, () -> "hudiplan exited with " + status + ": " + errors);
    return Json.parse(output);
  }
}
