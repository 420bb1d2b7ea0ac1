test_env = environment({
  'G_DEBUG': 'fatal-warnings,gc-friendly',
  'G_SLICE': 'always-malloc',
  'G_TEST_SRCDIR': meson.project_source_root(),
  'G_TEST_BUILDDIR': meson.project_build_root(),
  'GIO_USE_VFS': 'local',
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support' / 'leaks.supp',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'LUMP': lump.full_path(),
  'LUMPSMITH_PLUGIN_PATH': plugin_build_dir,
})

support_dep = declare_dependency(
  link_with: static_library('support',
    'support/ac-test-addon.c',
    'support/ac-test-aseprite.c',
    'support/ac-test-document.c',
    'support/ac-test-map.c',
    'support/ac-test-picture.c',
    'support/ac-test-samples.c',
    'support/ac-test-server.c',
    'support/ac-test-sketch.c',
    'support/ac-test-sound.c',
    'support/ac-test.c',
    is_windows ? 'windows/ac-test-wine.c' : [],
    include_directories: ['support', 'windows'],
    dependencies: [core_dep, libraries['zlib'], libraries['libpng'], libraries['sndfile'], libraries['ogg']],
  ),
  include_directories: 'support',
  dependencies: [core_dep, libraries['zlib'], libraries['libpng'], libraries['sndfile'], libraries['ogg'], libraries['gdk-pixbuf-2.0']],
)

stand_in = executable('stand-in', 'support/stand-in.c', dependencies: libraries['gio-2.0'])

# Each is SUITE/test-NAME.c.
suites = {
  'core': [
    'aseprite',
    'character',
    'check',
    'compare',
    'contracts',
    'conversion',
    'definitions',
    'document',
    'download',
    'external-edit',
    'fit',
    'folder',
    'follow-up',
    'game',
    'hooks',
    'index',
    'kart',
    'loop',
    'lua',
    'lua-rules',
    'words',
    'lumps',
    'map-check',
    'map-move',
    'map-view',
    'maps',
    'mesh',
    'music',
    'name-edits',
    'painting',
    'palette-edits',
    'palette-files',
    'path',
    'picture-edits',
    'picture-formats',
    'place',
    'play',
    'profile',
    'quake-pictures',
    'random-editing',
    'recovery',
    'rename',
    'replay',
    'ringracers',
    'rules',
    'save-faults',
    'scratch',
    'script-names',
    'sheet',
    'shown-text',
    'sort',
    'sound',
    'sprite',
    'template-level',
    'text-formats',
    'texture',
    'texture-edits',
    'tree',
    'wad',
    'zip',
  ],
  'cli': [
    'archives',
    'check-command',
    'desktop',
    'doom',
    'formats',
    'grep',
    'levels',
    'limits',
    'lsp',
    'map-commands',
    'picture-commands',
    'plugins',
    'projects',
    'refs',
    'releases',
    'sheets',
    'shell',
    'sound-commands',
    'sprite',
  ],
}

foreach suite, names : suites
  foreach name : names
    # It puts itself between the library and Linux.
    if is_windows and name == 'save-faults'
      continue
    endif
    test(name, executable(suite + '-' + name, suite / f'test-@name@.c', dependencies: support_dep),
      suite: suite,
      env: test_env,
      depends: [lump, lump_lsp, plugins, stand_in],
      protocol: 'tap',
      timeout: 600,
    )
  endforeach
endforeach

# windows/run.sh runs them all.
if is_windows
  executable('core-windows', 'windows/test-windows.c', dependencies: support_dep)
  shared_module('keyboard', 'windows/keyboard.c', name_prefix: '')
  subdir_done()
endif

subdir('gui')
subdir('bench')
subdir('fuzz')
