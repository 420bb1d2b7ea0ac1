editor_sources += files(
  'ls-pair-view.c',
  'ls-report-window.c',
  'ls-report.c',
)
