plugin_sources = files('openmpt.c')
plugin_libraries = [libraries['libopenmpt']]
