suites += {'level': {'sources': files('test_level.c'), 'dependencies': [level_dep]}}
