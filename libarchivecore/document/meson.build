core_sources += files(
  'ac-document-save.c',
  'ac-document-watch.c',
  'ac-document.c',
  'ac-extract.c',
  'ac-journal.c',
  'ac-lumps-copy.c',
  'ac-lumps.c',
  'ac-path.c',
  'ac-recovery.c',
  'ac-reload.c',
  'ac-replace.c',
  'ac-storage.c',
)
