core_sources += files(
  'ac-cache.c',
  'ac-catalogue.c',
  'ac-compare.c',
  'ac-digest.c',
  'ac-duplicates.c',
  'ac-kinship.c',
  'ac-line-diff.c',
  'ac-piece-set.c',
  'ac-pieces.c',
  'ac-previews.c',
  'ac-publish.c',
  'ac-sync.c',
)
