plugin_sources = files('gme.c', 'vgm-check.c')
plugin_libraries = []
