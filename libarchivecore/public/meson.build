# What plug-ins are built against. Changing any of it may call for a new AC_PLUGIN_INTERFACE.
install_headers('archivecore.h', '../ac-init.h', subdir: 'archivecore')

foreach folder, names : {
  'hooks': ['convert', 'hooks', 'plugin', 'stack'],
  'media/map': ['map', 'map-scene', 'map-shape'],
  'media/mesh': ['mesh'],
  'media/picture': ['picture'],
  'media/sound': ['midi', 'samples', 'sound-hooks'],
  'model': ['base', 'blob', 'cursor', 'edit', 'entry', 'interfaces', 'list', 'name', 'output', 'work'],
}
  foreach name : names
    install_headers('..' / folder / 'ac-@0@.h'.format(name), subdir: 'archivecore' / folder)
  endforeach
endforeach

import('pkgconfig').generate(
  name: 'archivecore',
  description: 'The library of Lumpsmith, for plug-ins',
  subdirs: 'archivecore',
  requires: ['gio-2.0', 'gmodule-no-export-2.0'],
  libraries: ['-L${libdir}/lumpsmith', '-Wl,-rpath,${libdir}/lumpsmith', '-larchivecore'],
  variables: {'plugindir': '${libdir}/lumpsmith/plugins'},
)
