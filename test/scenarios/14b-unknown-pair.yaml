about: A pair without a bundle gets no SQL.
workload:
  target: {hudi: 0.15.0, flink: '2.0'}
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
expect:
  status: blocked
  target.evidence: none
  findings: [UNSUPPORTED_VERSION_PAIR, UNVERIFIED_VERSION_COMBINATION]
