about: Trino on HDFS gets the metastore, and the read-optimised view under the plain name.
workload:
  target: {hudi: 1.2.1, flink: '1.20'}
  table:
    name: items
    path: hdfs://nn:8020/lake/shop/items
    columns:
    - {name: id, type: BIGINT NOT NULL}
    - {name: note, type: STRING}
    - {name: version, type: BIGINT NOT NULL}
    - {name: day, type: STRING}
    changes: upsert
    key: [id]
    ordering: [version]
    partition_size: predictable
    rows: 50000000
    row_bytes: 200
  source: {table: feed}
  writers:
  - {name: ingest, role: ingest, engine: flink, mode: streaming}
  catalog:
    existing: hms
    metastore_uris: ['thrift://hms:9083']
  readers:
  - {engine: trino, version: '479'}
expect:
  status: ready
  table.version: 9
  catalog_sync.mode: HMS
  catalog_sync.strategy: RO
  writers.0.options: {hive_sync.metastore.uris: 'thrift://hms:9083'}
  artifacts: {bundles.txt: hive-exec}
  findings: []
