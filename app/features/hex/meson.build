editor_sources += files(
  'ls-archive-viewer.c',
  'ls-hex-feature.c',
  'ls-hex-viewer.c',
)
editor_layouts += {'hex': [
  'ls-archive-viewer.ui',
  'ls-hex-viewer.ui',
]}
