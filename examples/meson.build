cli_sources = files(
  'cli/arguments.c',
  'cli/capabilities.c',
  'cli/console.c',
  'cli/explain.c',
  'cli/input.c',
  'cli/main.c',
  'cli/out_folder.c',
  'cli/plan.c',
  'cli/schema.c',
  'cli/yaml_to_json.c',
)

executable('embed', 'embed.c', dependencies: hudiplan_dep)
