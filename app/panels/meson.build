editor_sources += files(
  'ls-play-panel.c',
  'ls-problem-list.c',
  'ls-problem-row.c',
  'ls-problems-panel.c',
  'ls-problems.c',
  'ls-search-panel.c',
  'ls-search-result.c',
  'ls-verdict.c',
)
