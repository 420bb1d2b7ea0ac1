editor_sources += files(
  'ls-external.c',
  'ls-play-feature.c',
  'ls-play-panel.c',
  'ls-programs.c',
)
editor_layouts += {'play': [
  'choose-program.ui',
  'play-game-group.ui',
  'play-panel.ui',
  'play-row.ui',
]}
