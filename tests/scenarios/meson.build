suites += {'warehouse': {'sources': files('test_warehouse.c', 'rehearsal.c'), 'dependencies': [playground_dep]}}
