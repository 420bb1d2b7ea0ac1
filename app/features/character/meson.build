editor_sources += files(
  'ls-character-feature.c',
  'ls-character.c',
  'ls-color-dialog.c',
  'ls-gallery.c',
  'ls-reel.c',
  'ls-skin-form.c',
  'ls-skin-sounds.c',
)
editor_layouts += {'character': [
  'character-viewer.ui',
  'color-dialog.ui',
  'style.css',
]}
