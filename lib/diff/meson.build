library_sources += files(
  'change.c',
  'columns.c',
  'derived.c',
  'diff.c',
  'job.c',
  'layout.c',
  'releases.c',
  'side.c',
)
