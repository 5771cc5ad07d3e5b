library_sources += files(
  'ask.c',
  'call.c',
  'capability.c',
  'error.c',
  'health.c',
  'plan.c',
  'reference.c',
  'render.c',
  'table.c',
  'workload.c',
)
