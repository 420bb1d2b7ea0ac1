# All of the server but main(), so that it can be fuzzed.
lsp_dep = declare_dependency(
  link_with: static_library('lsp',
    'lsp-findings.c',
    'lsp-frames.c',
    'lsp-json.c',
    'lsp-project.c',
    'lsp-requests.c',
    'lsp-server.c',
    'lsp-text.c',
    include_directories: '..',
    dependencies: core_dep,
  ),
  include_directories: '..',
  dependencies: core_dep,
)
