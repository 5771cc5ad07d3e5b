library_sources += files(
  'capability.c',
  'embedded.c',
  'load.c',
  'release.c',
  'shape.c',
)
