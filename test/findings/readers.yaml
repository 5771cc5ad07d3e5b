READER_STORAGE_UNSUPPORTED: {fires: {readers: bigquery}, silent: {table: {path: "gs://lake/items"}}, patches: 1}
READER_NEEDS_CATALOG: {fires: {readers: [hive, trino], catalog: {discovery: false}}, silent: {readers: spark}, patches: 2}
READER_MODE_UNSUPPORTED: {fires: [hms, {readers: {engine: trino, reads: incremental}}], silent: {readers: {engine: hive}}, patches: 2}
READER_TABLE_VERSION:
  fires: [hms, {table: {existing: {type: mor, index: flink_state, version: 8}}, readers: {engine: trino, version: 478}}]
  silent: {readers: {version: 479}}
  patches: 1
READER_TOO_STALE:
  fires: [hms, {readers: {engine: trino, freshness: 9m}, operations: {freshness: 5m}}]
  silent: {readers: {freshness: 10m}}
  patches: 3
READER_UNVERIFIED: {fires: [hms, {readers: snowflake}], silent: {readers: doris}, patches: 1}
READER_VERSION_INFERRED: {fires: [hms, {readers: {engine: trino, version: 480}}], silent: {readers: {version: 470}}}
READER_WAITS_FOR_COMPACTION: {fires: [hms, {readers: trino}], silent: {readers: presto}}
READER_SEES_NO_RETRACTIONS: {fires: {readers: {engine: flink, reads: incremental}}, silent: {table: {changes: append}}}
CATALOG_NAME_INVALID: {fires: [hms, {table: {name: shop-items}}], silent: {catalog: null}, patches: 1}
CATALOG_TYPE_UNSUPPORTED:
  fires: [hms, {table: {columns: "CREATE TABLE t (id INT, version INT, opens TIME)"}}]
  silent: {catalog: null}
  patches: 1
CATALOG_TYPE_CHANGED: {fires: [hms, {table: {columns: "CREATE TABLE t (id INT, version TIMESTAMP_LTZ(3))"}}], silent: {catalog: null}}
CATALOG_SYNC_IS_SILENT: {fires: hms, silent: {catalog: null}}
CATALOG_NOT_RENDERED: {fires: {catalog: {also: datahub}}, silent: {catalog: null}}
