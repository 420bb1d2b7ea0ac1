icon = custom_target('lumpsmith.ico',
  input: '../../icons/scalable/apps' / app_id + '.svg',
  output: 'lumpsmith.ico',
  command: [find_program('make-icon.sh'), '@INPUT@', '@OUTPUT@'],
)
program_resources = import('windows').compile_resources(
  configure_file(
    input: 'lumpsmith.rc.in',
    output: 'lumpsmith.rc',
    configuration: {
      'VERSION': meson.project_version(),
      'NUMBERS': meson.project_version().replace('.', ','),
    },
  ),
  depends: icon,
  depend_files: 'lumpsmith.manifest',
  include_directories: include_directories('.'),
)
