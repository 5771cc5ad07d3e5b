library_sources += files(
  'create_table.c',
  'cursor.c',
  'expression.c',
  'lexer.c',
  'quote.c',
  'redact.c',
  'type.c',
  'type_reader.c',
)
