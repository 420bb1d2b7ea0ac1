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
    files(run_command(find_files, 'support', '-name', '*.c', check: true).stdout().split()),
    dependencies: [core_dep, libraries['zlib'], libraries['libpng'], libraries['sndfile'], libraries['ogg']],
  ),
  include_directories: 'support',
  dependencies: [core_dep, libraries['zlib'], libraries['libpng'], libraries['sndfile'], libraries['ogg'], libraries['gdk-pixbuf-2.0']],
)

foreach suite : ['core', 'cli']
  foreach source : run_command(find_files, suite, '-name', 'test-*.c', check: true).stdout().split()
    name = fs.stem(source).substring(5)
    test(name, executable(suite + '-' + name, source, dependencies: support_dep),
      suite: suite,
      env: test_env,
      depends: [lump, plugins],
      protocol: 'tap',
      timeout: 600,
    )
  endforeach
endforeach

subdir('gui')
subdir('bench')
subdir('fuzz')
