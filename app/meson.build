subdir('cli')

lump = executable('lump', lump_sources, program_resources,
  dependencies: core_dep,
  install: true,
  install_rpath: library_rpath,
)

subdir('lsp')

# lump looks for it beside itself.
lump_lsp = executable('lump-lsp', 'lsp/main.c',
  dependencies: lsp_dep,
  install: true,
  install_rpath: library_rpath,
)

editor_sources = []
editor_layouts = {}
subdir('widgets')
subdir('shell')
subdir('features')

feature_tables = []
foreach feature : ['file'] + features
  feature_tables += f'ls_@feature@_feature'
endforeach
editor_sources += configure_file(
  input: 'ls-features.c.in',
  output: 'ls-features.c',
  configuration: {'NAMES': ', '.join(feature_tables), 'ADDRESSES': '&' + ', &'.join(feature_tables)},
)

layouts = []
foreach folder, names : editor_layouts
  foreach name : names
    layouts += f'<file>ui/@folder@/@name@</file>'
  endforeach
endforeach

resources = gnome.compile_resources('ls-resources',
  configure_file(
    input: 'lumpsmith.gresource.xml.in',
    output: 'lumpsmith.gresource.xml',
    configuration: {'LAYOUTS': '\n    '.join(layouts)},
  ),
  source_dir: [meson.project_source_root(), meson.project_build_root()],
  dependencies: manual,
  c_name: 'ls',
  export: true, # MinGW has no hidden symbols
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
    editor_sources,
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

lumpsmith = executable('lumpsmith', 'main.c', program_resources,
  dependencies: editor_dep,
  win_subsystem: 'windows',
  link_depends: compiled_schemas,
  export_dynamic: true,
  install: true,
  install_rpath: library_rpath,
)
