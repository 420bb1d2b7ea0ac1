schema_dir = get_option('datadir') / 'glib-2.0' / 'schemas'
schemas = files(run_command(find_files, '.', '-name', '*.gschema.xml', check: true).stdout().split())
install_data(schemas, install_dir: schema_dir)
# For running from the build folder.
compiled_schemas = gnome.compile_schemas(depend_files: schemas)
schema_build_dir = meson.current_build_dir()
