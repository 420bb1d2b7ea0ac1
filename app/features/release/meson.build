editor_sources += files(
  'ls-release-feature.c',
)
