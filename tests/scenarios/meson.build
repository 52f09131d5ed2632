suites += {'warehouse': {'sources': files('test_warehouse.c', 'rehearsal.c'), 'dependencies': [playground_dep]}}
suites += {'stealth': {'sources': files('test_stealth.c', 'rehearsal.c'), 'dependencies': [playground_dep]}}
suites += {'guard': {'sources': files('test_guard.c', 'rehearsal.c'), 'dependencies': [playground_dep]}}
suites += {'dungeon': {'sources': files('test_dungeon.c', 'rehearsal.c'), 'dependencies': [playground_dep]}}
suites += {'cast': {'sources': files('test_cast.c', 'rehearsal.c'), 'dependencies': [playground_dep]}}
suites += {'firefight': {'sources': files('test_firefight.c', 'audit.c', 'rehearsal.c'), 'dependencies': [playground_dep]}}
suites += {'horde': {'sources': files('test_horde.c', 'rehearsal.c'), 'dependencies': [playground_dep]}}
suites += {'companions': {'sources': files('test_companions.c', 'rehearsal.c'), 'dependencies': [playground_dep]}}
