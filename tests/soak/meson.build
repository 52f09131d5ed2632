# One of the scenarios is a Tiled map.
if not level_reads_everything
  subdir_done()
endif

suites += {'soak': {'sources': files('test_soak.c', 'soak.c'), 'dependencies': [playground_dep]}}
benchmark('soak', executable('benchmark_soak', 'benchmark.c', 'soak.c', dependencies: [test_support_dep, playground_dep]),
  workdir: meson.project_source_root(), timeout: 3600)
