editor_sources += files(
  'ls-find-bar.c',
  'ls-text-buffer.c',
  'ls-text-completion.c',
  'ls-text-feature.c',
  'ls-text-findings.c',
  'ls-text-gutter.c',
  'ls-text-view.c',
  'ls-text-viewer-actions.c',
  'ls-text-viewer.c',
)
editor_layouts += {'text': [
  'ls-find-bar.ui',
  'ls-text-findings.ui',
  'ls-text-viewer.ui',
  'style.css',
]}
