about: Rare updates from one writer give copy-on-write, the state index with bootstrap, and no catalog.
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
    rows: 50000000
    row_bytes: 200
    updates: rare
  source: {table: feed}
  writers:
  - {name: ingest, role: ingest, engine: flink, mode: streaming}
expect:
  status: ready
  table.type: COPY_ON_WRITE
  index.type: FLINK_STATE
  concurrency.mode: SINGLE_WRITER
  catalog_sync.mode: NONE
  checkpoints.state_backend: rocksdb
  writers.0.options: {index.bootstrap.enabled: 'true', index.state.ttl: '0', ordering.fields: version, hive_sync.enabled: null}
  findings: []
