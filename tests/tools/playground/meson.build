suites += {
  'scenario': {'sources': files('test_scenario.c'), 'dependencies': [playground_dep]},
  'player': {'sources': files('test_player.c', '../../scenarios/rehearsal.c'), 'dependencies': [playground_dep]},
  'playground': {'sources': files('test_playground.c', '../../scenarios/rehearsal.c'), 'dependencies': [playground_dep]},
}
