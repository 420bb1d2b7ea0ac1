editor_sources += files(
  'ls-browser-drag.c',
  'ls-browser-input.c',
  'ls-browser.c',
  'ls-cell.c',
  'ls-lump-edits.c',
  'ls-lump-export.c',
  'ls-lump-import.c',
  'ls-lump-paste.c',
  'ls-outline.c',
  'ls-parcel.c',
  'ls-row.c',
  'ls-rows.c',
)
