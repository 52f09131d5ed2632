benchmark('soak', executable('benchmark_soak', 'benchmark.c', 'soak.c', dependencies: [test_support_dep, playground_dep]),
  workdir: meson.project_source_root(), timeout: 3600)
