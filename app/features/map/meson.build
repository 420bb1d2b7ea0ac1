editor_sources += files(
  'ls-map-facts.c',
  'ls-map-feature.c',
  'ls-map-move.c',
  'ls-map-table.c',
  'ls-map-viewer.c',
  'ls-move-dialog.c',
  'ls-name-list.c',
  'ls-needs-viewer.c',
)
editor_layouts += {'map': [
  'map-table.ui',
  'map-viewer.ui',
  'move-dialog.ui',
  'name-list.ui',
  'needs-viewer.ui',
  'style.css',
]}
