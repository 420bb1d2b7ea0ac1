plugin_sources = files('gme.c')
plugin_libraries = []
