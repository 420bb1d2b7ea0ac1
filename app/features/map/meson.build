editor_sources += files(
  'ls-map-canvas.c',
  'ls-map-feature.c',
  'ls-map-namer.c',
  'ls-map-viewer.c',
)
editor_layouts += {'map': [
  'map-name.ui',
  'map-viewer.ui',
]}
