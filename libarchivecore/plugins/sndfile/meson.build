plugin_sources = files(
  'sndfile-channels.c',
  'sndfile-decode.c',
  'sndfile-encode.c',
  'sndfile-memory.c',
  'sndfile.c',
)
plugin_libraries = [libraries['sndfile']]
