core_sources += files(
  'ac-bzip2.c',
  'ac-deflate.c',
  'ac-gzip.c',
  'ac-lzf.c',
)
