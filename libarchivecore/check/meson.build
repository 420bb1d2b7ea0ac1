core_sources += files(
  'ac-check-file.c',
  'ac-check-names.c',
  'ac-check-run.c',
  'ac-check.c',
  'ac-container.c',
  'ac-fix.c',
  'ac-rule.c',
  'ac-silence.c',
  'ac-suggestion.c',
)
