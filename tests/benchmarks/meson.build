
benchmark('grid', executable('benchmark_grid', 'grid.c', dependencies: [test_support_dep, level_dep]), timeout: 300)
