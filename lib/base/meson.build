library_sources += files(
  'arena.c',
  'encoding.c',
  'error.c',
  'index.c',
  'json_in.c',
  'json_out.c',
  'location.c',
  'quote.c',
  'secrets.c',
  'str.c',
  'text.c',
  'units.c',
)
