core_sources += files(
  'ac-caret.c',
  'ac-completion.c',
  'ac-link.c',
  'ac-search.c',
  'ac-underlines.c',
)
