suites += {'warehouse': {'sources': files('test_warehouse.c', 'rehearsal.c'), 'dependencies': [playground_dep]}}
suites += {'stealth': {'sources': files('test_stealth.c', 'rehearsal.c'), 'dependencies': [playground_dep]}}
suites += {'dungeon': {'sources': files('test_dungeon.c', 'rehearsal.c'), 'dependencies': [playground_dep]}}
suites += {'firefight': {'sources': files('test_firefight.c', 'audit.c', 'rehearsal.c'), 'dependencies': [playground_dep]}}
suites += {'horde': {'sources': files('test_horde.c', 'rehearsal.c'), 'dependencies': [playground_dep]}}
suites += {'horde_companions': {'sources': files('test_companions.c', 'rehearsal.c'), 'dependencies': [playground_dep]}}

# The stock cast's behaviours are tests for `wits test`.
if is_variable('wits_program')
  foreach name : ['cast', 'guard', 'companions', 'tactics']
    test(name, wits_program, args: ['test', 'tests/scenarios' / name, '--tap', '--strict'],
      protocol: 'tap', workdir: meson.project_source_root(), timeout: 300)
  endforeach
  if level_reads_everything
    test('museum', wits_program, args: ['test', 'examples/museum', '--tap', '--strict'],
      protocol: 'tap', workdir: meson.project_source_root())
  endif
endif
