core_sources += files(
  'ac-command.c',
  'ac-external-edit.c',
  'ac-node-builder.c',
  'ac-play-log.c',
  'ac-play.c',
  'ac-presets.c',
  'ac-scratch.c',
)
