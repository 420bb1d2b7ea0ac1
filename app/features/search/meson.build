editor_sources += files(
  'ls-search-feature.c',
  'ls-search-panel.c',
  'ls-search-result.c',
)
editor_layouts += {'search': [
  'ls-search-panel.ui',
]}
