editor_sources += files(
  'ls-overview-feature.c',
)
editor_layouts += {'overview': [
  'overview.ui',
  'style.css',
]}
