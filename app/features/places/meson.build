editor_sources += files(
  'ls-go-to-lump.c',
  'ls-last-places.c',
  'ls-lump-tabs.c',
  'ls-places-feature.c',
  'ls-places.c',
)
editor_layouts += {'places': [
  'lump-tab.ui',
  'style.css',
]}
