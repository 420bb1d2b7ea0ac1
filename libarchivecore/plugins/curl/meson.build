plugin_sources = files('curl-cache.c', 'curl-source.c', 'curl-transfer.c')
plugin_libraries = [libraries['libcurl']]
