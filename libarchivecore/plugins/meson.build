# Modules and their manifests are built into this one folder.
plugins = []
plugin_build_dir = meson.current_build_dir()
