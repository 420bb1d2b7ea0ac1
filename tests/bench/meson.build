benchmarks = [
  executable('make-workloads', 'make-workloads.c', dependencies: core_dep),
  executable('make-addons', 'make-addons.c', dependencies: core_dep),
  executable('bench-edit', 'bench-edit.c', dependencies: core_dep),
  executable('bench-lump', 'bench-lump.c', dependencies: libraries['gio-2.0']),
  executable('bench-sync', 'bench-sync.c', dependencies: support_dep),
  executable('bench-bare', 'bench-bare.c', dependencies: libraries['libadwaita-1']),
  executable('bench-window', 'bench-window.c', 'bench-steps.c',
    include_directories: '../gui',
    dependencies: harness_dep,
    link_depends: [compiled_schemas, plugins],
    export_dynamic: true,
  ),
]
