suites += {'module_names': {'sources': files('test_module_names.c')}}
suites += {'warehouse': {'sources': files('test_warehouse.c', '../helpers/rehearsal.c'), 'dependencies': [playground_dep]}}
suites += {'stealth': {'sources': files('test_stealth.c', '../helpers/rehearsal.c'), 'dependencies': [playground_dep]}}
suites += {'dungeon': {'sources': files('test_dungeon.c', '../helpers/rehearsal.c'), 'dependencies': [playground_dep]}}
suites += {'firefight': {'sources': files('test_firefight.c', 'audit.c', '../helpers/rehearsal.c'), 'dependencies': [playground_dep]}}
suites += {'horde': {'sources': files('test_horde.c', '../helpers/rehearsal.c'), 'dependencies': [playground_dep]}}
suites += {'horde_companions': {'sources': files('test_companions.c', '../helpers/rehearsal.c'), 'dependencies': [playground_dep]}}
if jansson_dep.found()
  suites += {'contract': {'sources': files('test_contract.c', '../tools/cli/console.c'), 'dependencies': [cli_dep]}}
endif

# The stock cast's behaviours are tests for `wits test`.
if is_variable('wits_program')
  foreach name : ['cast', 'guard', 'companions', 'tactics']
    test(name, wits_program, args: ['test', 'tests/lua' / name, '--tap', '--strict'],
      protocol: 'tap', workdir: meson.project_source_root(), timeout: 300)
  endforeach
  foreach name : ['quarry', 'boss', 'village']
    test(name, wits_program, args: ['test', 'examples' / name, '--tap', '--strict'],
      protocol: 'tap', workdir: meson.project_source_root(), timeout: 300)
  endforeach
  if level_reads_everything
    test('museum', wits_program, args: ['test', 'examples/museum', '--tap', '--strict'],
      protocol: 'tap', workdir: meson.project_source_root())
  endif
endif

if is_variable('host_env')
  foreach name : ['patched_cast', 'cast_queries', 'typos']
    test(name, lua_program, args: files('test_' + name + '.lua'), protocol: 'tap', env: host_env,
      depends: [host_module])
  endforeach
endif
