editor_sources += files(
  'ls-hooks-feature.c',
)
editor_layouts += {'hooks': [
  'plugin-groups.ui',
]}
