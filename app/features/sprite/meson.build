editor_sources += files(
  'ls-pivot-button.c',
  'ls-sheet-dialog.c',
  'ls-sprite-aids.c',
  'ls-sprite-feature.c',
  'ls-sprite-form.c',
  'ls-sprite-grid.c',
  'ls-sprite-viewer.c',
)
editor_layouts += {'sprite': [
  'sheet-dialog.ui',
  'sprite-aids.ui',
  'sprite-form.ui',
  'sprite-viewer.ui',
  'style.css',
]}
