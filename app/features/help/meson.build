editor_sources += files(
  'ls-commands.c',
  'ls-help-feature.c',
  'ls-manual.c',
)
