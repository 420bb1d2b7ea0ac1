plugin_sources = files('map.c', 'map-pixels.c')
plugin_libraries = [libraries['cairo']]
