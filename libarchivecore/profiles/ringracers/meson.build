core_sources += files(
  'ac-ringracers-character.c',
  'ac-ringracers-colors.c',
  'ac-ringracers-levels.c',
  'ac-ringracers-map-rules.c',
  'ac-ringracers-move.c',
  'ac-ringracers-play.c',
  'ac-ringracers-rules.c',
  'ac-ringracers-signs.c',
  'ac-ringracers-surfaces.c',
  'ac-ringracers-templates.c',
  'ac-ringracers.c',
)
