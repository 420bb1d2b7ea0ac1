core_sources = files('ac-init.c')
subdir('model')
subdir('hooks')
subdir('codecs')
subdir('formats')
subdir('media')
subdir('document')
subdir('store')
subdir('game')
subdir('index')
subdir('check')
subdir('edits')
subdir('script')
subdir('play')
subdir('profiles')

# Every command pays for loading these. A library that brings others with it goes in a plug-in.
core_libraries = []
foreach name : [
  'gio-2.0', 'gmodule-no-export-2.0', 'libdeflate', 'zlib', 'bz2', 'libpng', 'ogg',
  'soxr', 'nettle', 'm',
]
  core_libraries += libraries[name]
endforeach

core_library = shared_library('archivecore', core_sources,
  c_args: '-DG_LOG_DOMAIN="archivecore"',
  link_args: is_windows ? '-Wl,--export-all-symbols' : cc.get_supported_link_arguments('-Wl,-Bsymbolic-functions'),
  dependencies: core_libraries,
  soversion: 0,
  install: true,
  install_dir: library_rpath,
)

core_dep = declare_dependency(
  link_with: core_library,
  include_directories: '.',
  dependencies: [libraries['gio-2.0'], libraries['m']],
)

subdir('plugins')
subdir('public')
