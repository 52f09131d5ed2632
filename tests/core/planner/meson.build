planner_trials = static_library('planner_trials', files('oracle.c', 'puzzle.c', 'random_puzzle.c', 'trial.c'),
  dependencies: test_support_dep)
planner_trials_dep = declare_dependency(link_with: planner_trials)

foreach topic : ['analysis', 'blame', 'counting', 'memory', 'random', 'scripts', 'search', 'single_use']
  suites += {'planner_' + topic: {'sources': files('test_' + topic + '.c'), 'dependencies': [planner_trials_dep]}}
endforeach

planner_data_dep = dependency('jansson', required: false, include_type: 'system')
if planner_data_dep.found()
  planner_data_dep = declare_dependency(sources: files('data_set.c'),
    dependencies: [planner_trials_dep, planner_data_dep])
  suites += {'planner_data': {'sources': files('test_data.c'), 'dependencies': [planner_data_dep]}}
endif
