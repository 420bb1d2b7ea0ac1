plugin_sources = files('jpeg-exif.c', 'jpeg.c')
plugin_libraries = [libraries['libjpeg']]
