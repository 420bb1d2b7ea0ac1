editor_sources += files(
  'ls-animation-viewer.c',
  'ls-animation.c',
  'ls-switch-viewer.c',
  'ls-texture-commands.c',
  'ls-texture-editor.c',
  'ls-texture-feature.c',
  'ls-texture-viewer.c',
)
editor_layouts += {'texture': [
  'animation-viewer.ui',
  'name-row.ui',
  'style.css',
  'switch-viewer.ui',
  'texture-editor.ui',
  'texture-questions.ui',
  'texture-viewer.ui',
]}
