about: Athena cannot read GCS.
workload:
  target: {hudi: 1.2.1, flink: '1.20'}
  table:
    name: items
    path: gs://lake/shop/items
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
  readers:
  - {engine: athena}
expect:
  status: blocked
  findings: [READER_STORAGE_UNSUPPORTED]
  alternatives: [Query the table with another engine, Move the table]
