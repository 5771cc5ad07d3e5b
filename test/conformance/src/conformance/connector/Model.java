package conformance.connector;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

/**
 * What a keyed table of {@code id, v, w, ts, p} should hold: each key once, with its newest row.
 */
final class Model {
  private final Map<Long, Row> rows = new TreeMap<>();
  private final boolean ordered;

  /** Without ordering, the last write wins. */
  Model(boolean ordered) {
    this.ordered = ordered;
  }

  static Row row(long id, String value, long ts, String partition) {
    return Row.of(id, value, "w" + id, ts, partition);
  }

  /** Each key has a home partition. One name needs escaping in a path. */
  static String home(long id) {
    return id % 2 == 0 ? "north" : "south/10:00";
  }

  /** Rows in their home partitions, for the keys from first up to end. */
  static List<Row> rows(long first, long end, String value, long ts) {
    return each(first, end, id -> row(id, value, ts, home(id)));
  }

  static List<Row> each(long first, long end, LongFunction<Row> row) {
    return LongStream.range(first, end).mapToObj(row).toList();
  }

  static Row as(RowKind kind, Row row) {
    Row copy = Row.copy(row);
    copy.setKind(kind);
    return copy;
  }

  @SafeVarargs
  static List<Row> join(List<Row>... parts) {
    List<Row> all = new ArrayList<>();
    for (List<Row> part : parts) {
      all.addAll(part);
    }
    return all;
  }

  /** Applies the rows, and gives them as a change log with before and after images. */
  List<Row> upsert(List<Row> newRows) {
    List<Row> changes = new ArrayList<>();
    for (Row row : newRows) {
      Row old = rows.get(row.<Long>getFieldAs(0));
      boolean late = ordered && old != null && row.<Long>getFieldAs(3) < old.<Long>getFieldAs(3);
      if (old != null) {
        // A late change comes with its own, equally old, before image.
        changes.add(as(RowKind.UPDATE_BEFORE, late ? row : old));
      }
      changes.add(old == null ? row : as(RowKind.UPDATE_AFTER, row));
      if (!late) {
        rows.put(row.getFieldAs(0), row);
      }
    }
    return changes;
  }

  /** Applies the rows, and gives them as they are. */
  List<Row> put(List<Row> newRows) {
    upsert(newRows);
    return newRows;
  }

  List<Row> delete(long first, long end) {
    return each(first, end, id -> as(RowKind.DELETE, rows.remove(id)));
  }

  /** Few keys, so that each is updated, deleted and written again within and across commits. */
  List<Row> churn(Random random, LongFunction<Row> nextRow) {
    List<Row> changes = new ArrayList<>();
    for (int i = 0; i < 30; i++) {
      long id = random.nextInt(16);
      boolean deletes = rows.containsKey(id) && random.nextInt(3) == 0;
      changes.addAll(deletes ? delete(id, id + 1) : upsert(List.of(nextRow.apply(id))));
    }
    return changes;
  }

  String partition(long id) {
    return rows.containsKey(id) ? rows.get(id).getFieldAs(4) : home(id);
  }

  List<Row> rows() {
    return List.copyOf(rows.values());
  }
}
