core_sources += files(
  'ac-ringracers.c',
)
