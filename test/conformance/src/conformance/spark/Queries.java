package conformance.spark;

import java.util.List;

/** For the connector's tests: runs each argument, and prints a SELECT's rows on one line. */
public final class Queries {
  private Queries() {}

  public static void main(String[] arguments) {
    try {
      for (String statement : arguments) {
        List<String> rows = run(statement);
        if (statement.startsWith("SELECT")) {
          System.out.println("ROWS " + String.join(" ", rows));
        }
      }
    } catch (Exception e) {
      e.printStackTrace();
      System.exit(1);
    }
    System.exit(0);
  }

  /** The rows in order, each like {@code 1=text}. */
  static List<String> run(String statement) {
    return Spark.SESSION.sql(statement).collectAsList().stream()
        .map(row -> row.mkString("="))
        .sorted()
        .toList();
  }
}
