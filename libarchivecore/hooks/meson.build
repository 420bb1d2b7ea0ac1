core_sources += files(
  'ac-convert.c',
  'ac-describe.c',
  'ac-location.c',
  'ac-manifest.c',
  'ac-open.c',
  'ac-plugins.c',
  'ac-registry.c',
  'ac-stack.c',
  'ac-type.c',
  'ac-wrapper.c',
)
