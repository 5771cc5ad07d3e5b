about: A reader that merges logs and cannot wait gets the real-time view.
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
  operations: {freshness: 5m}
  readers:
  - {engine: hive, freshness: 5m}
expect:
  status: ready
  catalog_sync.strategy: RT
  catalog_sync.tables: [items]
  findings: []
