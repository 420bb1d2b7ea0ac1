editor_sources += files(
  'ls-convert-archive-dialog.c',
  'ls-export.c',
  'ls-map-namer.c',
  'ls-rename-dialog.c',
  'ls-sheet-dialog.c',
  'ls-sprite-form.c',
)
