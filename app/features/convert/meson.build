editor_sources += files(
  'ls-convert-archive-dialog.c',
  'ls-convert-feature.c',
)
editor_layouts += {'convert': [
  'convert-archive.ui',
]}
