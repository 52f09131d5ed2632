trace_sources = files('trace.c', 'trace_hash.c')
monkey_sources = files('monkey.c', 'trace_hash.c')

# The stock cast of 1.0.0. A program that is linked with this gets it instead of the static library's own.
frozen_scripts = []
foreach name : [
  'ambush', 'assassin', 'burning', 'companion', 'companion_aid', 'companion_barks', 'companion_defending',
  'companion_following', 'companion_orders', 'companion_supplies', 'companion_team', 'cover', 'cover_fire', 'danger',
  'director', 'doors', 'fighting', 'grenades', 'guard', 'guard_barks', 'guard_clues', 'guard_duty', 'guard_looking',
  'guard_search', 'guard_senses', 'infected', 'infected_hunting', 'infected_idling', 'intents', 'monster',
  'monster_hunting', 'monster_surviving', 'moving', 'patrol', 'rat', 'reactions', 'searching', 'shelter', 'soldier',
  'soldier_barks', 'squad', 'squad_barks', 'squad_fire', 'tactics', 'tactics_cover', 'tactics_file', 'tactics_fire',
  'tactics_flush', 'tactics_search', 'target', 'weapons',
]
  frozen_scripts += files('released/1/wits' / name + '.lua')
endforeach
frozen_stock = custom_target('frozen_stock', output: 'frozen_stock.c',
  command: [embed, '@OUTPUT@', 'wits_stock_files', 'wits', frozen_scripts])

suites += {
  'saving': {'sources': files('test_saving.c')},
  'released': {'sources': files('test_released.c') + monkey_sources},
  'numbering': {'sources': files('test_numbering.c')},
  'starving': {'sources': files('test_starving.c') + monkey_sources},
  'starving_play': {'sources': files('test_starving_play.c')},
  'monkey': {'sources': files('test_monkey.c') + monkey_sources},
  'damage': {'sources': files('test_damage.c', 'tampering.c') + monkey_sources},
  'determinism': {'sources': [files('test_determinism.c'), trace_sources, frozen_stock], 'dependencies': [playground_dep]},
  'scenario_saves': {'sources': files('test_scenario_saves.c') + trace_sources, 'dependencies': [rewind_dep]},
}
