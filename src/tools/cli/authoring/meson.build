# Each list is compiled in, under the names that follow its folder.
embedded = {
  'harness_files': ['harness', files(
    'harness/changing.lua',
    'harness/explaining.lua',
    'harness/faults.lua',
    'harness/finding.lua',
    'harness/patterns.lua',
    'harness/reporting.lua',
    'harness/runner.lua',
    'harness/scene.lua',
    'harness/staging.lua',
    'harness/vocabulary.lua',
  )],
  'report_files': ['reports', files(
    '../reports/balance.lua',
    '../reports/graph.lua',
    '../reports/replay.lua',
    '../reports/statistics.lua',
  )],
  'starter_files': ['starter', files(
    'starter/ai/characters.lua',
    'starter/ai/guard.lua',
    'starter/level.txt',
    'starter/luarc.json',
    'starter/scenario.lua',
    'starter/tests/guard.lua',
    'starter/types/sandbox.lua',
  )],
  'type_files': ['wits', editor_types],
}
foreach name, arguments : embedded
  cli_sources += custom_target(name, output: name + '.c', command: [embed, '@OUTPUT@', name, arguments])
endforeach

cli_sources += files('new.c', 'stage.c', 'stage_changes.c', 'stage_values.c', 'test.c')
