project(
  'libhudiplan',
  'c',
  version: '0.1.0',
  license: 'Apache-2.0',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_POSIX_C_SOURCE=200809L',
  cc.get_supported_arguments(
    '-Wconversion',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    '-Wwrite-strings',
    # Estimates must round the same way on every machine.
    '-ffp-contract=off',
  ),
  language: 'c',
)

jansson = dependency('jansson', version: '>= 2.11', default_options: ['default_library=static', 'werror=false'])
threads = dependency('threads')
python = find_program('python3')
public_includes = include_directories('include')

subdir('lib')
subdir('examples')
subdir('test')

install_subdir('include/hudiplan', install_dir: get_option('includedir'))
install_subdir('capability', install_dir: get_option('datadir') / 'hudiplan')
install_subdir('schema', install_dir: get_option('datadir') / 'hudiplan')
subdir('man')

if get_option('cli')
  # Defined here, so that the program is build/hudiplan.
  hudiplan = executable(
    'hudiplan',
    cli_sources,
    # Linked statically: it starts faster, and runs under any prefix.
    link_with: libraries.get_static_lib(),
    include_directories: public_includes,
    dependencies: [jansson, threads, dependency('yaml-0.1')],
    install: true,
  )
  subdir('test/bench')
endif
