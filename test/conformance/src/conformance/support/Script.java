package conformance.support;

import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Flink SQL script, split into statements as the SQL client splits it. */
public record Script(String text) {
  private static final Pattern TOKEN =
      Pattern.compile("'[^']*'|`[^`]*`|--[^\\n]*|/\\*(?!\\+).*?\\*/|.", Pattern.DOTALL);
  private static final String LITERAL = "'((?:[^']|'')*+)'";
  private static final Pattern SET = Pattern.compile("SET\\s+" + LITERAL + "\\s*=\\s*" + LITERAL);
  private static final Pattern OPEN_SET =
      Pattern.compile("(?s)\\s*EXECUTE STATEMENT SET(?!.*;\\s*END\\s*$).*");
  private static final String HUDI = "'connector'\\s*=\\s*'hudi'";

  /** Without comments and the closing semicolons. */
  public List<String> statements() {
    List<String> statements = new ArrayList<>();
    StringBuilder statement = new StringBuilder();
    for (Matcher token = TOKEN.matcher(text + "\n;"); token.find(); ) {
      if (token.group().equals(";") && !OPEN_SET.matcher(statement).matches()) {
        statements.add(statement.toString().strip());
        statement.setLength(0);
      } else if (!token.group().matches("(?s)--.*|/\\*.*")) {
        statement.append(token.group());
      }
    }
    return statements.stream().filter(each -> !each.isEmpty()).toList();
  }

  /** What the SET statements say. Flink's table API leaves those to its caller. */
  public Map<String, String> settings() {
    Map<String, String> settings = new LinkedHashMap<>();
    for (String statement : statements()) {
      Matcher set = SET.matcher(statement);
      if (set.matches()) {
        settings.put(set.group(1), set.group(2).replace("''", "'"));
      }
    }
    return settings;
  }

  /** Everything between the settings and the last statement. */
  public List<String> declarations() {
    List<String> statements = statements();
    return statements.subList(0, statements.size() - 1).stream()
        .filter(statement -> !SET.matcher(statement).matches())
        .toList();
  }

  /** The last statement, which starts the job. */
  public String job() {
    List<String> statements = statements();
    return statements.get(statements.size() - 1);
  }

  /** The name of the first Hudi table, as the script spells it. */
  public String hudiTable() {
    return statements().stream()
        .filter(Pattern.compile(HUDI).asPredicate())
        .findFirst()
        .orElseThrow()
        .replaceFirst("(?s)CREATE (?:TEMPORARY )?TABLE (?:IF NOT EXISTS )?([^\\s(]+).*", "$1");
  }

  /** A script that declares the table of this name, and no other. */
  public Script onlyTable(String name) {
    Pattern wanted = Pattern.compile("^CREATE (DATABASE|TABLE \\S*`" + name + "` )");
    return new Script(
        String.join(";\n", statements().stream().filter(wanted.asPredicate()).toList())
            + ";\nSELECT 1");
  }

  /** The same script with one option of its Hudi tables set. */
  public Script with(String key, String value) {
    String option = ", '" + key + "' = '" + value + "'";
    Script base = text.contains("'" + key + "'") ? without(key) : this;
    return base.replace(HUDI, "$0" + Matcher.quoteReplacement(option));
  }

  /** The same job in batch mode. */
  public Script asBatch() {
    return replace("('execution.runtime-mode'\\s*=\\s*)'streaming'", "$1'batch'");
  }

  public Script without(String key) {
    return new Script(String.join(";\n", statements()))
        .replace(",\\s*'" + Pattern.quote(key) + "'\\s*=\\s*" + LITERAL, "");
  }

  /** Fails if nothing changes, so that a control cannot run the sound design by mistake. */
  public Script replace(String pattern, String replacement) {
    String changed = text.replaceAll(pattern, replacement);
    assertNotEquals(text, changed, "the script has no " + pattern);
    return new Script(changed);
  }
}
