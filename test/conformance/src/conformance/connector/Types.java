package conformance.connector;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.types.Row;

/** Flink's column types, each with a value that uses its whole precision. */
final class Types {
  record Sample(String type, Object value) {
    Sample inArray() {
      Object[] array =
          (Object[]) Array.newInstance(value instanceof Map ? Map.class : value.getClass(), 2);
      Arrays.fill(array, value);
      return new Sample("ARRAY<" + type + ">", array);
    }

    Sample inMap() {
      return new Sample("MAP<STRING, " + type + ">", new TreeMap<>(Map.of("k", value, "l", value)));
    }

    Sample inRow() {
      return new Sample("ROW<a " + type + ", b INT>", Row.of(value, 7));
    }
  }

  static final List<Sample> SCALARS =
      List.of(
          new Sample("BOOLEAN", true),
          new Sample("TINYINT", (byte) -128),
          new Sample("SMALLINT", (short) 32767),
          new Sample("INT", Integer.MIN_VALUE),
          new Sample("BIGINT", Long.MAX_VALUE),
          new Sample("FLOAT", 1.5e-10f),
          new Sample("DOUBLE", Math.PI),
          new Sample("DECIMAL(5,2)", new BigDecimal("-123.45")),
          new Sample("DECIMAL(12,2)", new BigDecimal("1234567890.12")),
          new Sample("DECIMAL(38,18)", new BigDecimal("-12345678901234567890.123456789012345678")),
          new Sample("CHAR(3)", "abc"),
          new Sample("VARCHAR(8)", "it is"),
          new Sample("STRING", "Zürich 東京"),
          new Sample("BINARY(2)", new byte[] {1, -2}),
          new Sample("BYTES", new byte[] {0, 3, -4}),
          new Sample("DATE", LocalDate.of(2024, 2, 29)),
          new Sample("TIME(0)", LocalTime.of(23, 59, 58)),
          new Sample("TIME(3)", LocalTime.parse("01:02:03.456")),
          new Sample("TIMESTAMP(0)", LocalDateTime.parse("2024-02-29T01:02:03")),
          new Sample("TIMESTAMP(3)", LocalDateTime.parse("2024-02-29T01:02:03.456")),
          new Sample("TIMESTAMP(4)", LocalDateTime.parse("2024-02-29T01:02:03.4567")),
          new Sample("TIMESTAMP_LTZ(0)", Instant.parse("2024-02-29T01:02:03Z")),
          new Sample("TIMESTAMP(6)", LocalDateTime.parse("2024-02-29T01:02:03.456789")),
          new Sample("TIMESTAMP_LTZ(3)", Instant.parse("2024-02-29T01:02:03.456Z")),
          new Sample("TIMESTAMP_LTZ(6)", Instant.parse("2024-02-29T01:02:03.456789Z")));

  private Types() {}

  /** Each scalar alone and in each container, and each container in each container. */
  static List<Sample> all() {
    Sample number = new Sample("INT", 1);
    List<Sample> elements = new ArrayList<>(SCALARS);
    // A table can hold collections of only one DECIMAL type.
    elements.removeIf(element -> element.type().matches("DECIMAL\\((5|38),.*"));
    elements.addAll(List.of(number.inArray(), number.inMap(), number.inRow()));
    List<Sample> all = new ArrayList<>(SCALARS);
    elements.forEach(
        element -> all.addAll(List.of(element.inArray(), element.inMap(), element.inRow())));
    all.add(new Sample("MULTISET<STRING>", Map.of("k", 2)));
    return all;
  }
}
