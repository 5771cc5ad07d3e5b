# A static check for POSIX systems with timer_create(); upstream has no meson build.
project('check', 'c', version: '0.15.2', license: 'LGPL-2.1-or-later', default_options: ['c_std=gnu11', 'warning_level=0'])

cc = meson.get_compiler('c')

config = configuration_data({'_GNU_SOURCE': 1, 'ENABLE_SUBUNIT': 0})
foreach feature : [
  'DECL_ALARM', 'DECL_LOCALTIME_R', 'DECL_SETENV', 'DECL_STRDUP', 'DECL_STRSIGNAL', 'FORK', 'GETLINE', 'GETPID',
  'GETTIMEOFDAY', 'LIBRT', 'MALLOC', 'MKSTEMP', 'PTHREAD', 'REALLOC', 'SIGACTION', 'SNPRINTF', 'STDARG_H', 'STDINT_H',
  'SYS_TIME_H', 'SYS_WAIT_H', 'UNISTD_H', 'VSNPRINTF',
]
  config.set('HAVE_' + feature, 1)
endforeach
configure_file(output: 'config.h', configuration: config)
configure_file(output: 'check_stdint.h', configuration: {})
configure_file(
  input: 'src/check.h.in',
  output: 'check.h',
  configuration: {
    'CHECK_MAJOR_VERSION': 0,
    'CHECK_MINOR_VERSION': 15,
    'CHECK_MICRO_VERSION': 2,
    'HAVE_FORK': 1,
    'ENABLE_SUBUNIT': 0,
  },
)

sources = ['lib/libcompat.c', 'src/check.c']
foreach name : ['error', 'list', 'log', 'msg', 'pack', 'print', 'run', 'str']
  sources += 'src/check_@0@.c'.format(name)
endforeach

system = [dependency('threads'), cc.find_library('m', required: false), cc.find_library('rt', required: false)]
check_dep = declare_dependency(
  link_with: static_library('check', sources, c_args: '-DHAVE_CONFIG_H', dependencies: system),
  # In place of the check_stdint.h that autoconf would write.
  compile_args: ['-include', 'stdint.h'],
  include_directories: include_directories('.', is_system: true),
  dependencies: system,
)
