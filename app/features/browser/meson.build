editor_sources += files(
  'ls-browser-drag.c',
  'ls-browser-drops.c',
  'ls-browser-feature.c',
  'ls-browser-input.c',
  'ls-browser.c',
  'ls-cell.c',
  'ls-dragged-lumps.c',
  'ls-lump-edits.c',
  'ls-lump-export.c',
  'ls-lump-import.c',
  'ls-lump-paste.c',
  'ls-rename-dialog.c',
  'ls-thumbnail-grid.c',
)
editor_layouts += {'browser': [
  'ls-browser.ui',
  'rename-dialog.ui',
  'rename.ui',
  'thumbnail-grid.ui',
]}
