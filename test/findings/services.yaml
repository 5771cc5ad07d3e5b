FRESHNESS_TOO_TIGHT: {fires: {operations: {freshness: 999ms}}, silent: {operations: {freshness: 1s}}, patches: 1}
TIMELINE_TOO_LONG: {fires: {operations: {freshness: 1m, history: 7d}}, silent: {operations: {history: 2d}}, patches: 2}
COW_REWRITE_HEAVY: {fires: {table: {updates: rare}, operations: {freshness: 1m}}, silent: {operations: {freshness: 5m}}, patches: 2}
SMALL_FILES: {fires: [append, {operations: {freshness: 5s}}], silent: {operations: {clustering: true}}, patches: 2}
CLUSTERING_UNSUPPORTED: {fires: {operations: {clustering: true}}, silent: {table: {changes: append}}, patches: 1}
SERVICE_WITHOUT_WORK: {fires: [append, {writers: [{name: ingest}, {role: compaction}]}], silent: {table: {changes: upsert}}, patches: 1}
SERVICE_TWO_OWNERS:
  fires: {writers: [{name: ingest}, {name: a, role: compaction}, {name: b, role: compaction}]}
  silent: {writers: [{name: ingest}, {name: a, role: compaction}]}
  patches: 1
SERVICE_RUNS_TOO_SELDOM:
  fires: {writers: [{name: ingest}, {role: compaction, runs: once_before}]}
  silent: {writers: [{name: ingest}, {role: compaction, runs: concurrent}]}
  patches: 1
