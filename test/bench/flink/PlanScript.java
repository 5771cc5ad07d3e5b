import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;

/** Has Flink plan a script of inputs.py, and runs nothing. */
public final class PlanScript {
  private PlanScript() {}

  public static void main(String[] arguments) throws Exception {
    TableEnvironment flink = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
    for (String statement : Files.readString(Path.of(arguments[0])).split(";\n")) {
      if (statement.startsWith("SET")) {
        String[] pieces = statement.split("'");
        flink.getConfig().set(pieces[1], pieces[3]);
      } else if (statement.startsWith("INSERT")) {
        System.out.println(flink.explainSql(statement));
      } else {
        flink.executeSql(statement);
      }
    }
  }
}
