suites += {
  'scenario': {'sources': files('test_scenario.c'), 'dependencies': [playground_dep]},
  'player': {'sources': files('test_player.c', '../../helpers/rehearsal.c'), 'dependencies': [playground_dep]},
  'playground': {'sources': files('test_playground.c', '../../helpers/rehearsal.c'), 'dependencies': [playground_dep]},
  'scenario_functions': {
    'sources': files('test_functions.c', '../../helpers/rehearsal.c'),
    'dependencies': [rewind_dep],
  },
}
if level_reads_everything
  suites += {'levels_in_play': {
    'sources': files('test_levels.c', '../../helpers/rehearsal.c'),
    'dependencies': [playground_dep],
  }}
endif
