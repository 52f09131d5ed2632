trace_sources = files('trace.c', 'trace_hash.c')
monkey_sources = files('monkey.c', 'trace_hash.c')
suites += {
  'saving': {'sources': files('test_saving.c')},
  'released': {'sources': files('test_released.c') + monkey_sources},
  'numbering': {'sources': files('test_numbering.c')},
  'starving': {'sources': files('test_starving.c') + monkey_sources},
  'starving_play': {'sources': files('test_starving_play.c')},
  'monkey': {'sources': files('test_monkey.c') + monkey_sources},
  'damage': {'sources': files('test_damage.c', 'tampering.c') + monkey_sources},
  'determinism': {'sources': files('test_determinism.c') + trace_sources, 'dependencies': [playground_dep]},
  'scenario_saves': {'sources': files('test_scenario_saves.c') + trace_sources, 'dependencies': [rewind_dep]},
}
