trace_sources = files('trace.c')
suites += {
  'determinism': {'sources': files('test_determinism.c') + trace_sources, 'dependencies': [playground_dep]},
  'scenario_saves': {'sources': files('test_scenario_saves.c') + trace_sources, 'dependencies': [rewind_dep]},
}
