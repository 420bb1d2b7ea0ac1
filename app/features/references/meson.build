editor_sources += files(
  'ls-reference-list.c',
  'ls-reference.c',
  'ls-references-feature.c',
  'ls-references-line.c',
  'ls-references-panel.c',
  'ls-rename-form.c',
  'ls-unused-panel.c',
)
editor_layouts += {'references': [
  'reference-list.ui',
  'references-line.ui',
  'references-panel.ui',
  'rename-form.ui',
  'style.css',
  'unused-panel.ui',
]}
