plugin_sources = files('fluidsynth.c')
plugin_libraries = [libraries['fluidsynth']]
