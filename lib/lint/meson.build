library_sources += files(
  'effective.c',
  'ignores.c',
  'lint.c',
  'scripts.c',
  'session.c',
)
