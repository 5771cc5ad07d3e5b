package_dir = ''
if get_option('wheel')
  package_dir = import('python').find_installation(pure: true).get_install_dir() / 'hudiplan'
endif

# The wheel and the jar carry the library under its soname, and jansson beside it unless that is linked in.
carried = [
  custom_target(
    'carried-library',
    input: libraries.get_shared_lib(),
    output: 'libhudiplan.so.0',
    command: ['cp', '@INPUT@', '@OUTPUT@'],
    install: get_option('wheel'),
    install_dir: package_dir,
    install_tag: 'wheel',
  ),
]
if jansson.type_name() != 'internal'
  jansson_file = run_command(cc.cmd_array(), '-print-file-name=libjansson.so.4', check: true).stdout().strip()
  if not import('fs').is_absolute(jansson_file) and jansson.type_name() == 'pkgconfig'
    jansson_file = jansson.get_variable('libdir') / 'libjansson.so.4'
  endif
  if import('fs').exists(jansson_file)
    carried += custom_target(
      'carried-jansson',
      output: 'libjansson.so.4',
      command: ['cp', jansson_file, '@OUTPUT@'],
      install: get_option('wheel'),
      install_dir: package_dir,
      install_tag: 'wheel',
    )
  endif
endif
alias_target('carried', carried)

if get_option('wheel')
  alias_target('wheel', carried, hudiplan)
  install_subdir(
    'python/hudiplan',
    install_dir: package_dir,
    strip_directory: true,
    exclude_directories: '__pycache__',
    install_tag: 'wheel',
  )
  install_data('NOTICE', '../LICENSE', install_dir: package_dir, install_tag: 'wheel')
endif
