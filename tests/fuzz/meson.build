fuzz_targets = static_library('fuzz-targets', 'fuzz-targets.c', 'fuzz-editor.c', 'fuzz-seeds.c', dependencies: [support_dep, lsp_dep])

test('inputs', executable('fuzz-inputs', 'test-inputs.c', link_with: fuzz_targets, dependencies: support_dep),
  suite: 'fuzz',
  env: test_env,
  depends: plugins,
  protocol: 'tap',
  timeout: 600,
)

# Only `./dev fuzz` builds this, since it takes clang.
executable('fuzzer', 'fuzzer.c',
  link_with: fuzz_targets,
  link_depends: plugins,
  link_args: '-fsanitize=fuzzer',
  dependencies: support_dep,
  build_by_default: false,
)
