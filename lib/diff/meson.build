library_sources += files(
  'change.c',
  'columns.c',
  'diff.c',
  'job.c',
  'layout.c',
  'releases.c',
  'side.c',
)
