# A static jansson for POSIX systems with gcc or clang; upstream has no meson build.
project('jansson', 'c', version: '2.14', license: 'MIT', default_options: ['c_std=gnu11', 'warning_level=0'])

configure_file(
  input: 'src/jansson_config.h.in',
  output: 'jansson_config.h',
  configuration: {
    'json_inline': 'inline',
    'json_have_long_long': 1,
    'json_have_localeconv': 1,
    'json_have_atomic_builtins': 1,
    'json_have_sync_builtins': 1,
  },
)

config = configuration_data({'USE_URANDOM': 1, 'INITIAL_HASHTABLE_ORDER': 3})
foreach feature : [
  'ATOMIC_BUILTINS', 'CLOSE', 'FCNTL_H', 'GETPID', 'GETTIMEOFDAY', 'OPEN', 'READ', 'SCHED_H', 'SCHED_YIELD',
  'STDINT_H', 'SYS_STAT_H', 'SYS_TIME_H', 'SYS_TYPES_H', 'UNISTD_H',
]
  config.set('HAVE_' + feature, 1)
endforeach
configure_file(output: 'jansson_private_config.h', configuration: config)

sources = []
foreach name : [
  'dump', 'error', 'hashtable', 'hashtable_seed', 'load', 'memory', 'pack_unpack', 'strbuffer', 'strconv', 'utf',
  'value', 'version',
]
  sources += 'src' / name + '.c'
endforeach

includes = include_directories('.', 'src', is_system: true)
jansson_dep = declare_dependency(
  # Hidden, because json-c exports two of the same names.
  link_with: static_library(
    'jansson',
    sources,
    c_args: '-DHAVE_CONFIG_H',
    include_directories: includes,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ),
  include_directories: includes,
)
