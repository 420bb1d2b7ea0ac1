core_sources += files(
  'ac-caret.c',
  'ac-completion.c',
  'ac-draft.c',
  'ac-hover.c',
  'ac-navigation.c',
  'ac-nesting.c',
  'ac-search.c',
  'ac-states.c',
  'ac-symbol-rename.c',
  'ac-symbols.c',
  'ac-underlines.c',
)
