core_sources += files(
  'ac-conflicts.c',
  'ac-explain.c',
  'ac-facts.c',
  'ac-game-pictures.c',
  'ac-mention.c',
  'ac-name-key.c',
  'ac-readers.c',
  'ac-resolve.c',
  'ac-scripts.c',
  'ac-skin-colors.c',
  'ac-symbols.c',
  'ac-texture-list.c',
)
