editor_sources += files(
  'ls-level-row.c',
  'ls-levels-editing.c',
  'ls-levels-feature.c',
  'ls-levels-page.c',
  'ls-replace-dialog.c',
)
editor_layouts += {'levels': [
  'levels-page.ui',
  'replace-form.ui',
  'style.css',
]}
