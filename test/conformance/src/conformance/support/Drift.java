package conformance.support;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Compares a profile with the Hudi jars on the class path. */
public final class Drift {
  /** Keys and classes that belong to a module, by a class that shows the module is present. */
  private static final Map<String, String> MODULES =
      Map.of(
          "org.apache.hudi.DataSourceWriteOptions",
          "hoodie\\.(datasource\\.(read|write|query|streaming|compaction|clustering|merge|insert|overwrite)|spark|sql|internal"
              + "|enable\\.data|file\\.index|meta\\.sync\\.client)\\..*",
          "org.apache.hudi.hive.HiveSyncConfig",
          "hoodie\\.(datasource\\.(hive_sync|meta|partition_extractor)|meta[._]sync).*|org\\.apache\\.hudi\\.hive\\..*",
          "software.amazon.awssdk.services.glue.GlueAsyncClient",
          "hoodie\\.(aws|write\\.lock\\.dynamodb|datasource\\.meta\\.sync\\.glue)\\..*|org\\.apache\\.hudi\\.aws\\..*");

  /** Hudi's internal keys, and those of its Streamer tool. */
  private static final String NOT_FOR_WRITERS = "_.*|hoodie\\.streamer\\..*";

  private static final String FLINK_OPTIONS = "org.apache.hudi.configuration.FlinkOptions";

  /**
   * An option as a jar declares it. Some keys are declared twice, with two defaults; null stands
   * for none.
   */
  public record Option(Set<String> defaults, Set<String> aliases) {
    Option() {
      this(new HashSet<>(), new TreeSet<>());
    }
  }

  private Drift() {}

  public static void main(String[] arguments) {
    List<String> differences = differences(Profile.of(Suite.hudi()));
    differences.forEach(System.out::println);
    System.out.printf(
        "%s: %d core options read, %d differences from the profile%n",
        Suite.name(), coreOptions().size(), differences.size());
    System.exit(differences.isEmpty() ? 0 : 1);
  }

  public static List<String> differences(Profile profile) {
    List<String> differences = new ArrayList<>(compare("core", profile, coreOptions()));
    if (Jars.has(FLINK_OPTIONS)) {
      differences.addAll(compare("connector", profile, connectorOptions()));
    }
    Json.members(profile.json(), "locks")
        .forEach(
            (backend, lock) -> {
              String provider = Json.text(lock.getAsJsonObject(), "provider");
              if (!Jars.has(provider) && !isInAbsentModule(provider)) {
                differences.add("locks." + backend + ": the jars have no " + provider);
              }
            });
    return differences;
  }

  /** True for a key or class that these jars can neither confirm nor refute. */
  public static boolean isInAbsentModule(String name) {
    return MODULES.entrySet().stream()
        .anyMatch(module -> name.matches(module.getValue()) && !Jars.has(module.getKey()));
  }

  public static Map<String, Option> coreOptions() {
    Map<String, Option> options = new TreeMap<>();
    for (Object property :
        Jars.constants(
            "org\\.apache\\.hudi\\.(?!org\\.|com\\.|utilities\\.).*(Config|Options|Holder|Properties|SqlWriter)\\$?",
            "org.apache.hudi.common.config.ConfigProperty")) {
      Option option =
          options.computeIfAbsent((String) Jars.call(property, "key"), key -> new Option());
      ((List<?>) Jars.call(property, "getAlternatives"))
          .forEach(alias -> option.aliases().add(alias.toString()));
      Object value =
          (Boolean) Jars.call(property, "hasDefaultValue")
              ? Jars.call(property, "defaultValue")
              : null;
      // A profile does not state a default that is a directory of the machine.
      option
          .defaults()
          .add(value == null || value.toString().startsWith("/tmp") ? null : value.toString());
    }
    return options;
  }

  private static Map<String, Option> connectorOptions() {
    Map<String, Option> options = new TreeMap<>();
    for (Object constant :
        Jars.constants(FLINK_OPTIONS, "org.apache.flink.configuration.ConfigOption")) {
      Option option =
          options.computeIfAbsent((String) Jars.call(constant, "key"), key -> new Option());
      ((Iterable<?>) Jars.call(constant, "fallbackKeys"))
          .forEach(key -> option.aliases().add((String) Jars.call(key, "getKey")));
      option.defaults().add(Objects.toString(Jars.call(constant, "defaultValue"), null));
    }
    return options;
  }

  private static List<String> compare(String table, Profile profile, Map<String, Option> declared) {
    List<String> differences = new ArrayList<>();
    Map<String, JsonElement> stated = profile.options(table);
    Set<String> keys = new TreeSet<>(declared.keySet());
    keys.addAll(stated.keySet());
    keys.removeIf(key -> key.matches(NOT_FOR_WRITERS));
    for (String key : keys) {
      String place = "options." + table + " " + key + ": ";
      Option option = declared.get(key);
      if (option == null) {
        if (!isInAbsentModule(key)) {
          differences.add(place + "in the profile, not in the jars");
        }
      } else if (!stated.containsKey(key)) {
        differences.add(place + "in the jars, not in the profile; default " + option.defaults());
      } else {
        JsonObject entry = stated.get(key).getAsJsonObject();
        if (!option.defaults().contains(Json.text(entry, "default"))) {
          differences.add(
              place
                  + "default "
                  + Json.text(entry, "default")
                  + ", in the jars "
                  + option.defaults());
        }
        if (!new TreeSet<>(Json.texts(entry, "aliases")).equals(option.aliases())) {
          differences.add(
              place
                  + "aliases "
                  + Json.texts(entry, "aliases")
                  + ", in the jars "
                  + option.aliases());
        }
      }
    }
    return differences;
  }
}
