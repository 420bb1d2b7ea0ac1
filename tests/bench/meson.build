benchmarks = [
  executable('make-workloads', 'make-workloads.c', dependencies: core_dep),
  executable('bench-lump', 'bench-lump.c', dependencies: libraries['gio-2.0']),
  executable('bench-sync', 'bench-sync.c', dependencies: support_dep),
]
