plugin_sources = files('pixbuf-frames.c', 'pixbuf.c')
plugin_libraries = [libraries['gdk-pixbuf-2.0']]
