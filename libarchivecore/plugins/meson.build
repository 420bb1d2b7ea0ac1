# Modules and their manifests are built into this one folder. It lies beside the library, as the
# installed one does, which is how the library finds either.
plugins = []
plugin_build_dir = meson.current_build_dir()

gme_emulator = executable('gme-emulator', 'gme/emulator.c',
  dependencies: [libraries['libgme'], core_dep],
  win_subsystem: 'windows',
  install: true,
  install_dir: is_windows ? library_rpath : plugin_dir,
  install_rpath: library_rpath,
)
plugins += gme_emulator

# Each NAME/meson.build sets plugin_sources and plugin_libraries, and NAME/NAME.plugin is its manifest.
foreach name : ['curl', 'fluidsynth', 'gme', 'jpeg', 'lzma', 'map', 'mpg123', 'openmpt', 'pixbuf', 'sndfile']
  subdir(name)
  plugins += shared_module(name, plugin_sources,
    name_prefix: '',
    c_args: [
      '-DG_LOG_DOMAIN="archivecore"',
      '-DGDK_PIXBUF_VERSION_MIN_REQUIRED=GDK_PIXBUF_VERSION_2_40',
    ],
    gnu_symbol_visibility: 'hidden',
    link_depends: name == 'gme' ? gme_emulator : [],
    dependencies: [core_dep, plugin_libraries],
    install: true,
    install_dir: plugin_dir,
    install_rpath: library_rpath,
  )
  plugins += fs.copyfile(name / name + '.plugin', install: true, install_dir: plugin_dir)
endforeach
