if jansson_dep.found()
  suites += {'command': {'sources': files('test_command.c', 'console.c'), 'dependencies': [cli_dep]}}
  suites += {'barks_command': {'sources': files('test_barks_command.c', 'console.c'), 'dependencies': [cli_dep]}}
  suites += {'show_command': {'sources': files('test_show_command.c', 'console.c'), 'dependencies': [cli_dep]}}
  suites += {'plan_command': {'sources': files('test_plan_command.c', 'console.c'), 'dependencies': [cli_dep]}}
  suites += {'replay_command': {'sources': files('test_replay_command.c', 'console.c'), 'dependencies': [cli_dep]}}
  suites += {'outputs': {'sources': files('test_outputs.c', 'console.c'), 'dependencies': [cli_dep]}}
  suites += {'printing': {'sources': files('test_printing.c', 'console.c'), 'dependencies': [cli_dep]}}
  suites += {'debugging': {'sources': files('test_debugging.c', 'console.c'), 'dependencies': [cli_dep]}}
  suites += {'authoring': {'sources': files('test_authoring.c', 'console.c'), 'dependencies': [cli_dep]}}
endif
if level_reads_everything
  suites += {'level_command': {'sources': files('test_level_command.c', 'console.c'), 'dependencies': [cli_dep]}}
endif
