core_sources += files(
  'ac-quake.c',
)
