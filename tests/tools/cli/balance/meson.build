if jansson_dep.found()
  suites += {'seeds': {'sources': files('test_seeds.c', '../console.c'), 'dependencies': [cli_dep]}}
  suites += {'merge': {'sources': files('test_merge.c', '../console.c'), 'dependencies': [cli_dep]}}
  suites += {'statistics': {'sources': files('test_statistics.c'), 'dependencies': [cli_dep]}}
  if host_machine.system() != 'windows' and not meson.is_cross_build()
    test('farm', find_program('test_farm.sh'), args: [wits_program],
      protocol: 'tap', workdir: meson.project_source_root(), timeout: 300)
  endif
endif
