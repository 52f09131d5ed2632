if jansson_dep.found()
  suites += {'seeds': {'sources': files('test_seeds.c', '../console.c'), 'dependencies': [cli_dep]}}
  suites += {'merge': {'sources': files('test_merge.c', '../console.c'), 'dependencies': [cli_dep]}}
  if host_machine.system() != 'windows' and not meson.is_cross_build()
    test('farm', find_program('test_farm.sh'), args: [wits_program],
      protocol: 'tap', workdir: meson.project_source_root(), timeout: 300)
  endif
endif
if is_variable('host_env')
  test('statistics', lua_program, args: files('test_statistics.lua'),
    protocol: 'tap', env: host_env, depends: [host_module], workdir: meson.project_source_root())
endif
