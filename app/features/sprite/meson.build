editor_sources += files(
  'ls-cut-form.c',
  'ls-font-dialog.c',
  'ls-pivot-button.c',
  'ls-sheet-dialog.c',
  'ls-sheet-view.c',
  'ls-sprite-aids.c',
  'ls-sprite-export.c',
  'ls-sprite-feature.c',
  'ls-sprite-form.c',
  'ls-sprite-grid.c',
  'ls-sprite-viewer.c',
)
editor_layouts += {'sprite': [
  'cut-form.ui',
  'font-dialog.ui',
  'sheet-dialog.ui',
  'sprite-aids.ui',
  'sprite-form.ui',
  'sprite-viewer.ui',
  'style.css',
]}
