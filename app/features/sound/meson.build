editor_sources += files(
  'ls-hear.c',
  'ls-loop-editor.c',
  'ls-sound-content.c',
  'ls-sound-facts.c',
  'ls-sound-feature.c',
  'ls-sound-viewer.c',
  'ls-wave-painter.c',
  'ls-waveform.c',
)
editor_layouts += {'sound': [
  'convert-sounds.ui',
  'loop-editor.ui',
  'sound-viewer.ui',
  'style.css',
]}
