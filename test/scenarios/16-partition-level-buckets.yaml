about: Large partitions get bucket counts of their own, through a Hudi catalog.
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
    partition_by: [day]
    key_moves_partition: false
    partitions: 20
    large_partitions:
    - {pattern: 'day=.*-11-2[0-9]', rows: 40000000}
  source: {table: feed}
  writers:
  - {name: ingest, role: ingest, engine: flink, mode: streaming}
expect:
  status: needs_review
  index.buckets: 1
  index.bucket_expressions: day=.*-11-2[0-9],4
  artifacts: {writers/ingest.sql: '''catalog.path'' = ''hdfs://nn:8020/lake'''}
  findings: [FEATURE_UNVERIFIED]
