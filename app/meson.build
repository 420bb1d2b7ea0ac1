lump = executable('lump',
  files(run_command(find_files, 'cli', '-name', '*.c', check: true).stdout().split()),
  dependencies: core_dep,
  install: true,
  install_rpath: library_rpath,
)

resource_lines = []
foreach path : run_command(find_files, '../ui', '../icons', '../data', '-type', 'f', check: true).stdout().split()
  name = path.substring(3)
  if name.startswith('data/language-specs/')
    resource_lines += '<file alias="@0@">@1@</file>'.format(name.substring(5), name)
  elif not name.startswith('data/')
    resource_lines += '<file>@0@</file>'.format(name)
  endif
endforeach

resources = gnome.compile_resources('ls-resources',
  configure_file(
    input: 'lumpsmith.gresource.xml.in',
    output: 'lumpsmith.gresource.xml',
    configuration: {'FILES': '\n    '.join(resource_lines)},
  ),
  source_dir: meson.project_source_root(),
  c_name: 'ls',
)

editor_libraries = [
  core_dep,
  libraries['gtk4'],
  libraries['libadwaita-1'],
  libraries['gtksourceview-5'],
  libraries['sdl2'],
]

# All of the editor but main(), so that tests can run it in their own process.
editor_dep = declare_dependency(
  link_whole: static_library('editor',
    files(run_command(find_files, '.', '-mindepth', '2', '-name', '*.c', '-not', '-path', './cli/*', check: true).stdout().split()),
    resources,
    c_args: [
      '-DG_LOG_DOMAIN="lumpsmith"',
      '-DLUMPSMITH_SCHEMA_DIR="@0@"'.format(get_option('prefix') / schema_dir),
    ],
    dependencies: editor_libraries,
  ),
  include_directories: '.',
  dependencies: editor_libraries,
)

lumpsmith = executable('lumpsmith', 'main.c',
  dependencies: editor_dep,
  link_depends: compiled_schemas,
  export_dynamic: true,
  install: true,
  install_rpath: library_rpath,
)
