package conformance.support;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads JSON leniently, so that tests can write {@code {table: {key: [id]}}}. */
public final class Json {
  private Json() {}

  public static JsonObject parse(String text) {
    return JsonParser.parseString(text).getAsJsonObject();
  }

  /** A JSON merge patch: objects merge, null removes, anything else replaces. */
  public static JsonObject merge(JsonObject base, JsonObject patch) {
    JsonObject merged = base.deepCopy();
    for (Map.Entry<String, JsonElement> member : patch.entrySet()) {
      JsonElement old = merged.get(member.getKey());
      JsonElement value = member.getValue();
      if (value.isJsonNull()) {
        merged.remove(member.getKey());
      } else if (old != null && old.isJsonObject() && value.isJsonObject()) {
        merged.add(member.getKey(), merge(old.getAsJsonObject(), value.getAsJsonObject()));
      } else {
        merged.add(member.getKey(), value);
      }
    }
    return merged;
  }

  /** The value at a path such as {@code table.type}, or null. */
  public static JsonElement at(JsonObject root, String path) {
    JsonElement value = root;
    for (String name : path.split("\\.")) {
      value = value != null && value.isJsonObject() ? value.getAsJsonObject().get(name) : null;
    }
    return value == null || value.isJsonNull() ? null : value;
  }

  public static String text(JsonObject root, String path) {
    JsonElement value = at(root, path);
    return value == null ? null : value.getAsString();
  }

  public static List<String> texts(JsonObject root, String path) {
    return elements(root, path).stream().map(JsonElement::getAsString).toList();
  }

  public static List<JsonObject> objects(JsonObject root, String path) {
    return elements(root, path).stream().map(JsonElement::getAsJsonObject).toList();
  }

  public static Map<String, JsonElement> members(JsonObject root, String path) {
    JsonElement value = at(root, path);
    return value == null ? Map.of() : value.getAsJsonObject().asMap();
  }

  public static Map<String, String> textMembers(JsonObject root, String path) {
    Map<String, String> texts = new LinkedHashMap<>();
    members(root, path).forEach((key, value) -> texts.put(key, value.getAsString()));
    return texts;
  }

  private static List<JsonElement> elements(JsonObject root, String path) {
    JsonElement value = at(root, path);
    return value == null || !value.isJsonArray() ? List.of() : value.getAsJsonArray().asList();
  }
}
