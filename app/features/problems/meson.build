editor_sources += files(
  'ls-problem-list.c',
  'ls-problem-row.c',
  'ls-problems-feature.c',
  'ls-problems-panel.c',
  'ls-problems.c',
  'ls-verdict.c',
)
editor_layouts += {'problems': [
  'problem-row.ui',
  'problems-panel.ui',
  'style.css',
  'verdict.ui',
]}
