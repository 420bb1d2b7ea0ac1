editor_sources += files(
  'ls-mesh-canvas.c',
  'ls-mesh-feature.c',
  'ls-mesh-viewer.c',
)
editor_layouts += {'mesh': [
  'mesh-viewer.ui',
  'style.css',
]}
