# A static libyaml; upstream has no meson build.
project('libyaml', 'c', version: '0.2.5', license: 'MIT', default_options: ['c_std=gnu11', 'warning_level=0'])

configure_file(
  output: 'config.h',
  configuration: {
    'YAML_VERSION_MAJOR': 0,
    'YAML_VERSION_MINOR': 2,
    'YAML_VERSION_PATCH': 5,
    'YAML_VERSION_STRING': '"0.2.5"',
  },
)

sources = []
foreach name : ['api', 'dumper', 'emitter', 'loader', 'parser', 'reader', 'scanner', 'writer']
  sources += 'src' / name + '.c'
endforeach

includes = include_directories('include', is_system: true)
yaml_dep = declare_dependency(
  link_with: static_library('yaml', sources, c_args: '-DHAVE_CONFIG_H', include_directories: includes),
  include_directories: includes,
)
