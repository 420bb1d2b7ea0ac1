core_sources += files(
  'ac-base.c',
  'ac-blob-read.c',
  'ac-blob.c',
  'ac-change.c',
  'ac-edit.c',
  'ac-entry.c',
  'ac-file.c',
  'ac-filter.c',
  'ac-folders.c',
  'ac-fuzzy.c',
  'ac-history.c',
  'ac-list.c',
  'ac-match.c',
  'ac-name.c',
  'ac-os.c',
  'ac-output.c',
  'ac-splice.c',
  'ac-url.c',
  'ac-work.c',
)

if is_windows
  core_sources += files(
    'ac-os-win32-paths.c',
    'ac-os-win32-process.c',
    'ac-os-win32-program.c',
    'ac-os-win32.c',
  )
else
  core_sources += files('ac-os-posix-process.c', 'ac-os-posix.c')
endif
