library_sources += files(
  'codes.c',
  'finding.c',
)
