about: Athena on S3 gets Glue, and holds the table at version 6.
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
    changes: append
    rows: 50000000
    row_bytes: 200
    database: shop
  source: {table: feed}
  writers:
  - {name: ingest, role: ingest, engine: flink, mode: streaming}
  readers:
  - {engine: athena}
expect:
  status: ready
  table.version: 6
  catalog_sync.mode: GLUE
  catalog_sync.tables: [items]
  readers.0.table: shop.items
  writers.0.options: {hive_sync.mode: glue, hoodie.write.table.version: '6', hoodie.write.auto.upgrade: 'false'}
  artifacts: {bundles.txt: 'org.apache.hudi:hudi-aws-bundle:1.2.1'}
  findings: []
