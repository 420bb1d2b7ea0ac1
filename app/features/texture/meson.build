editor_sources += files(
  'ls-texture-editor.c',
  'ls-texture-feature.c',
)
editor_layouts += {'texture': [
  'texture-editor.ui',
  'texture-viewer.ui',
]}
