cli_sources = files(
  'cli/arguments.c',
  'cli/ask.c',
  'cli/ask_save.c',
  'cli/ask_terminal.c',
  'cli/bytes.c',
  'cli/capabilities.c',
  'cli/child.c',
  'cli/console.c',
  'cli/explain.c',
  'cli/health.c',
  'cli/input.c',
  'cli/main.c',
  'cli/out_folder.c',
  'cli/plan.c',
  'cli/schema.c',
  'cli/storage_local.c',
  'cli/storage_remote.c',
  'cli/table.c',
  'cli/yaml_to_json.c',
)

executable('embed', 'embed.c', dependencies: hudiplan_dep)
