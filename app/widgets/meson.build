editor_sources += files(
  'ls-canvas-draw.c',
  'ls-canvas-input.c',
  'ls-canvas.c',
  'ls-layout.c',
  'ls-paced-list.c',
  'ls-pacer.c',
  'ls-pixel-note.c',
  'ls-progress.c',
  'ls-search-field.c',
  'ls-severity.c',
  'ls-surface.c',
  'ls-swatches.c',
  'ls-task.c',
  'ls-viewport.c',
  'ls-zoom-bar.c',
)
editor_layouts += {'widgets': [
  'ls-progress.ui',
  'ls-search-field.ui',
  'style.css',
  'zoom-bar.ui',
]}
