lump = executable('lump',
  files(run_command(find_files, 'cli', '-name', '*.c', check: true).stdout().split()),
  dependencies: core_dep,
  install: true,
  install_rpath: library_rpath,
)
