editor_sources += files(
  'ls-commands.c',
  'ls-help-feature.c',
  'ls-manual-text.c',
  'ls-manual.c',
)
editor_layouts += {'help': [
  'manual.ui',
  'style.css',
]}
