about: Two billion keys in partitions of unknown size get the record-level index, and a lock for its metadata table.
workload:
  target: {hudi: 1.2.1, flink: '1.20'}
  table:
    name: items
    path: s3a://lake/shop/items
    columns:
    - {name: id, type: BIGINT NOT NULL}
    - {name: note, type: STRING}
    - {name: version, type: BIGINT NOT NULL}
    - {name: day, type: STRING}
    changes: upsert
    key: [id]
    ordering: [version]
    partition_size: unpredictable
    rows: 2000000000
    row_bytes: 200
    partition_by: [day]
    key_moves_partition: false
    partitions: 1000
  source: {table: feed}
  writers:
  - {name: ingest, role: ingest, engine: flink, mode: streaming}
expect:
  status: ready
  table.type: MERGE_ON_READ
  index.type: RECORD_LEVEL_INDEX
  concurrency.mode: SINGLE_WRITER
  concurrency.lock.backend: storage
  writers.0.options: {index.type: RECORD_LEVEL_INDEX, metadata.enabled: 'true'}
  findings: []
