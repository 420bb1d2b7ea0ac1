core_sources += files(
  'ac-doom-explain.c',
  'ac-doom-install.c',
  'ac-doom-place.c',
  'ac-doom-play.c',
  'ac-doom-signs.c',
  'ac-doom-things.c',
  'ac-doom.c',
)
