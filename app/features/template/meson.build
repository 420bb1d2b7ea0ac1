editor_sources += files(
  'ls-template-feature.c',
)
