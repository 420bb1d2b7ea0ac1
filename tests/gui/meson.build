gui_env = test_env
gui_env.set('GSETTINGS_SCHEMA_DIR', schema_build_dir)
gui_env.set('LUMPSMITH', lumpsmith.full_path())

harness_dep = declare_dependency(
  link_with: static_library('harness', 'ls-test.c', 'ls-test-display.c',
    dependencies: [support_dep, editor_libraries],
    include_directories: '../../app',
  ),
  dependencies: [support_dep, editor_dep],
)

foreach name : [
  'animations',
  'browser',
  'character',
  'chooser',
  'conventions',
  'editor',
  'features',
  'files',
  'folders',
  'games',
  'help',
  'hooks',
  'import',
  'jobs',
  'levels',
  'maps',
  'outside',
  'painting',
  'pictures',
  'places',
  'playback',
  'problems',
  'programs',
  'references',
  'reports',
  'scripts',
  'sprites',
  'text',
  'textures',
]
  test(name, executable('gui-' + name, f'test-@name@.c', dependencies: harness_dep, link_depends: compiled_schemas, export_dynamic: true),
    suite: 'gui',
    env: gui_env,
    depends: [lump, lumpsmith, plugins],
    protocol: 'tap',
    timeout: 600,
  )
endforeach

test('random-input',
  executable('gui-random-input',
    'ls-test-confine.c',
    'ls-test-history.c',
    'ls-test-input.c',
    'test-random-input.c',
    dependencies: [harness_dep, dependency('gmodule-2.0'), dependency('x11')],
    link_args: '-Wl,--wrap=gtk_adjustment_set_value',
    link_depends: compiled_schemas,
    export_dynamic: true,
  ),
  suite: 'gui',
  env: gui_env,
  depends: plugins,
  protocol: 'tap',
  timeout: 600,
)
