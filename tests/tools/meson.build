suites += {'level': {'sources': files('test_level.c'), 'dependencies': [level_dep]}}
suites += {
  'scenario': {'sources': files('test_scenario.c'), 'dependencies': [playground_dep]},
  'playground': {'sources': files('test_playground.c', '../scenarios/rehearsal.c'), 'dependencies': [playground_dep]},
}
if jansson_dep.found()
  suites += {'command': {'sources': files('test_command.c', 'console.c'), 'dependencies': [cli_dep]}}
  suites += {'barks_command': {'sources': files('test_barks_command.c', 'console.c'), 'dependencies': [cli_dep]}}
  suites += {'plan_command': {'sources': files('test_plan_command.c', 'console.c'), 'dependencies': [cli_dep]}}
endif
