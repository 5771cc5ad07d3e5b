UNVERIFIED_VERSION_COMBINATION:
  fires: {target: {hudi: 1.0.2-amzn-0, flink: 1.20.0-amzn}}
  silent: {target: {hudi: 1.0.2, flink: 1.20.0}}
  patches: 1
UNSUPPORTED_VERSION_PAIR: {fires: {target: {flink: "1.16"}}, silent: {target: {flink: "1.17"}}, patches: 7}
WRITER_RELEASE_UNVERIFIED:
  fires: {writers: [{name: ingest}, {role: delete, engine: spark, hudi: 0.15.0}]}
  silent: {target: {hudi: 0.15.0, flink: "1.18"}}
  patches: 1
FEATURE_UNSUPPORTED:
  fires: [old, {readers: {engine: flink, reads: changes}}]
  silent: {source: {changelog: retract}}
  patches: 2
FEATURE_UNVERIFIED:
  fires: [state, s3, {table: {rows: 1e9}, readers: athena}]
  silent: {readers: spark}
  patches: 2
RELEASE_REGRESSION: {fires: {target: {hudi: 1.1.1}}, silent: {target: {hudi: 1.1.2}}, patches: 1}
GLUE_SYNC_REGRESSION: {fires: [s3, {target: {hudi: 1.0.2}, readers: athena}], silent: {readers: spark}, patches: 1}
RELEASE_CAVEAT: {fires: {target: {hudi: 1.1.2}}, silent: {target: {hudi: 1.2.1}}}
PLATFORM_IGNORES_SETTINGS: {fires: {target: {platform: aws_managed_flink}}, silent: {target: {platform: emr}}}
OPTION_UNKNOWN:
  profile: {extends: 1.2.1, options: {connector: {index.state.ttl: null}}}
  fires: state
  silent: {}
