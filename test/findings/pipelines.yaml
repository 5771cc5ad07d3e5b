MISSING_DERIVED_FACT:
  fires: {derived: {name: d, path: /lake/d, runs: inline}}
  silent: {source: {changelog: retract}}
  patches: 3
DERIVED_COLUMN_UNKNOWN:
  fires: {derived: {name: d, path: /lake/d, filter: "notes <> ''"}}
  silent: {derived: {filter: "note <> ''"}}
DERIVED_TRANSFORM_INVALID:
  fires: {derived: {name: d, path: /lake/d, group_by: day, select: note}}
  silent: {derived: {group_by: [day, note]}}
DERIVED_NOT_REPEATABLE:
  fires: {derived: {name: d, path: /lake/d, select: {name: n, expression: LAST_VALUE(note), type: STRING}}}
  silent: {derived: {select: {expression: MAX(note)}}}
DERIVED_MISSES_ROWS:
  fires: [two_streams, {source: {changelog: insert_only}, derived: {name: d, path: /lake/d, runs: inline}}]
  silent: {writers: {name: ingest}}
  patches: 2
DERIVED_FOLLOWS_ARRIVAL:
  fires: {source: {changelog: upsert}, derived: {name: d, path: /lake/d}}
  silent: {table: {updates: rare}}
  patches: 1
DERIVED_STATE_LARGE:
  fires: {table: {rows: 1e9}, source: {changelog: retract}, derived: {name: d, path: /lake/d, group_by: day}}
  silent: {table: {updates: rare}}
  patches: 1
DERIVED_WINDOWS_STAY_OPEN:
  fires:
    table: {columns: "CREATE TABLE t (id INT, version TIMESTAMP(3))"}
    derived: {name: d, path: /lake/d, window: {column: version, size: 1h}}
  silent: {derived: {window: null}}
DERIVED_AHEAD_OF_GATE:
  fires: {publishing: {quality_checks: true}, derived: {name: d, path: /lake/d}}
  silent: {publishing: null}
PUBLISHING_NEEDS_PINS: {fires: {publishing: {quality_checks: true}}, silent: {publishing: {quality_checks: false}}}
READER_CANNOT_BE_PINNED:
  fires: {publishing: {quality_checks: true}, readers: {engine: flink, reads: incremental}}
  silent: {readers: {reads: snapshot}}
  patches: 3
CATALOG_CANNOT_PUBLISH:
  fires: [s3, {publishing: {quality_checks: true}, catalog: {discovery: true, existing: glue}}]
  silent: {catalog: {existing: hms}}
  patches: 2
PUBLISHING_DELAYS_READER:
  fires: {publishing: {max_delay: 2h}, readers: {engine: spark, freshness: 1h}}
  silent: {publishing: {max_delay: 10m}}
  patches: 1
DELETION_VECTORS_UNSUPPORTED:
  fires: {table: {deletion_vectors: true}}
  silent: {table: {updates: rare}}
  patches: 2
DELETION_VECTORS_GUARD:
  profile:
    hudi: 1.2.1
    extends: 1.2.1
    features: {updates_as_deletes_and_inserts: {support: inferred, source: a test}}
    updates_as_deletes_and_inserts: {engines: {spark: ["3.5"]}, indexes: [GLOBAL_RECORD_LEVEL_INDEX], options: {}}
  fires: {table: {deletion_vectors: true}, writers: {engine: spark}}
  silent: {table: {ordering: null}}
  patches: 3
