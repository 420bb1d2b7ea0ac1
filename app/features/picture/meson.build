editor_sources += files(
  'ls-canvas-dialog.c',
  'ls-new-picture.c',
  'ls-offsets-dialog.c',
  'ls-palette-bar.c',
  'ls-palette-dialogs.c',
  'ls-palette-viewer.c',
  'ls-picture-feature.c',
  'ls-picture-viewer.c',
  'ls-remap-dialog.c',
)
editor_layouts += {'picture': [
  'new-picture.ui',
  'palette-bar.ui',
  'palette-convert.ui',
  'palette-viewer.ui',
  'picture-canvas.ui',
  'picture-offsets.ui',
  'picture-remap.ui',
  'picture-viewer.ui',
]}
