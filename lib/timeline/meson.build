library_sources += files(
  'instant.c',
  'listing.c',
  'moment.c',
  'properties.c',
  'stored.c',
  'timeline.c',
)
