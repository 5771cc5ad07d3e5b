library_sources += files(
  'design.c',
  'estimate.c',
  'inventory.c',
  'job.c',
  'reader.c',
  'setting.c',
  'source.c',
  'uses.c',
)
