plugin_sources = files('mpg123.c')
plugin_libraries = [libraries['libmpg123']]
