library_sources += files(
  'arrival.c',
  'choice.c',
  'gate.c',
  'holds.c',
  'request.c',
  'statements.c',
)
