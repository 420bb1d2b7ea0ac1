editor_sources += files(
  'ls-offsets-dialog.c',
  'ls-palette-viewer.c',
  'ls-picture-feature.c',
  'ls-picture-viewer.c',
  'ls-remap-dialog.c',
)
editor_layouts += {'picture': [
  'palette-viewer.ui',
  'picture-offsets.ui',
  'picture-remap.ui',
  'picture-viewer.ui',
]}
