suites += {
  'scenario': {'sources': files('test_scenario.c'), 'dependencies': [playground_dep]},
  'player': {'sources': files('test_player.c', '../../scenarios/rehearsal.c'), 'dependencies': [playground_dep]},
  'playground': {'sources': files('test_playground.c', '../../scenarios/rehearsal.c'), 'dependencies': [playground_dep]},
}
if level_reads_everything
  suites += {'levels_in_play': {
    'sources': files('test_levels.c', '../../scenarios/rehearsal.c'),
    'dependencies': [playground_dep],
  }}
endif
if jansson_dep.found()
  suites += {'authoring': {'sources': files('test_authoring.c', '../console.c'), 'dependencies': [cli_dep]}}
endif
