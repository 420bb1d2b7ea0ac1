editor_sources += files(
  'ls-compare-feature.c',
  'ls-pair-view.c',
  'ls-report-window.c',
  'ls-report.c',
)
editor_layouts += {'compare': [
  'pair-view.ui',
  'report-window.ui',
]}
