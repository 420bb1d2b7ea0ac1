core_sources += files(
  'ac-none.c',
)
