plugin_sources = files('lzma.c')
plugin_libraries = [libraries['liblzma']]
