# What goes into each program on Windows besides its code.
program_resources = []

schema_dir = get_option('datadir') / 'glib-2.0' / 'schemas'
schemas = files(
  'org.lumpsmith.Lumpsmith.Play.gschema.xml',
  'org.lumpsmith.Lumpsmith.Releases.gschema.xml',
  'org.lumpsmith.Lumpsmith.Sound.gschema.xml',
  'org.lumpsmith.Lumpsmith.gschema.xml',
  'org.lumpsmith.Lumpsmith.pictures.gschema.xml',
)
install_data(schemas, install_dir: schema_dir)
# For running from the build folder.
compiled_schemas = gnome.compile_schemas(depend_files: schemas)
schema_build_dir = meson.current_build_dir()

if is_windows
  subdir('windows')
  subdir_done()
endif

install_data(app_id + '.desktop', install_dir: get_option('datadir') / 'applications')
install_data(app_id + '.metainfo.xml', install_dir: get_option('datadir') / 'metainfo')
install_data(app_id + '.mime.xml',
  rename: app_id + '.xml',
  install_dir: get_option('datadir') / 'mime' / 'packages',
)
install_data('../icons/scalable/apps' / app_id + '.svg',
  install_dir: get_option('datadir') / 'icons' / 'hicolor' / 'scalable' / 'apps',
)
install_data('../icons/scalable/apps' / app_id + '-symbolic.svg',
  install_dir: get_option('datadir') / 'icons' / 'hicolor' / 'symbolic' / 'apps',
)

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache', required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
