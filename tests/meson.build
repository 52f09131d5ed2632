cmocka_dep = dependency('cmocka', required: false, include_type: 'system')
if not cmocka_dep.found()
  subdir_done()
endif

# Each folder adds its suites to `suites`, as name: { 'sources': files, 'dependencies': optional extras }.
suites = {}
subdir('helpers')
subdir('support')
subdir('core/base')
subdir('core/planner')
subdir('core/blackboard')
subdir('core/perception')
subdir('core/barks')
subdir('core/agent')
subdir('core/places')
subdir('core/query')
subdir('core/squad')
subdir('core/director')
subdir('script')
subdir('runtime')
subdir('grid')
if is_variable('host_module')
  subdir('module')
endif
subdir('tools/cli')
subdir('tools/cli/balance')
subdir('tools/level')
subdir('tools/playground')
subdir('tools/inspector')
subdir('lua')
subdir('record')
subdir('platforms')
subdir('hosts')
subdir('bindings/godot')
subdir('bindings/dotnet')
subdir('gauntlet')
subdir('api')
subdir('docs')
subdir('install')
subdir('abi')
subdir('surface')
subdir('fuzz')
subdir('scale')
subdir('soak')

foreach name, suite : suites
  # The library has to take UTF-8 paths in a game that has no such manifest, so only the tools' suites get it.
  program = executable('test_' + name, suite['sources'], 'dependencies' in suite ? utf8_manifest : [],
    dependencies: [test_support_dep] + suite.get('dependencies', []))
  # tests/run counts the TAP lines. Meson goes by the exit status, since it takes cmocka 1.1.5's skips for failures.
  test(name, program, env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'},
    workdir: meson.project_source_root(), timeout: 300)
endforeach

subdir('benchmarks')
