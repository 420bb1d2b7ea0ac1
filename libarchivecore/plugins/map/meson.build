plugin_sources = files('map.c')
plugin_libraries = [libraries['cairo']]
