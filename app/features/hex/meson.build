editor_sources += files(
  'ls-archive-viewer.c',
  'ls-hex-feature.c',
)
editor_layouts += {'hex': [
  'ls-archive-viewer.ui',
  'ls-hex-viewer.ui',
]}
