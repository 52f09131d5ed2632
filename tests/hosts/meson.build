suites += {
  'heist': {
    'sources': files('test_heist.c') + heist_rules,
    'dependencies': [declare_dependency(include_directories: include_directories('../../examples/hosts'))],
  },
}

if host_machine.system() != 'windows' and is_variable('rewind_dep')
  suites += {
    'threads': {
      'sources': files('test_threads.c') + trace_sources,
      'dependencies': [rewind_dep, dependency('threads')],
    },
  }
endif

if meson.is_cross_build()
  subdir_done()
endif

# Those whose dependencies are missing are reported as skipped.
missing = []

if is_variable('depot_dep')
  test('depot',
    executable('test_depot', 'test_depot.cpp', include_directories: test_include,
      dependencies: [depot_dep, cmocka_dep], override_options: depot_options),
    env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'}, timeout: 300)
else
  missing += 'depot'
endif

xvfb_run = find_program('xvfb-run', required: false)
if (is_variable('heist_host') and is_variable('wits_program') and xvfb_run.found()
    and find_program('xdotool', required: false).found())
  test('heist_window', xvfb_run,
    args: ['--auto-servernum', '--server-args=-screen 0 1280x800x24', files('test_heist_window.sh'), heist_host,
      wits_program, is_variable('libwits_inspector') ? ['--inspect'] : []],
    protocol: 'tap', workdir: meson.project_source_root(), timeout: 300)
else
  missing += 'heist_window'
endif

if is_variable('host_env')
  foreach name, arguments : {'minimal': [minimal_host], 'crypt': [], 'guides': [], 'storeys': []}
    test(name, lua_program, args: [files('test_' + name + '.lua'), arguments], protocol: 'tap', env: host_env,
      depends: host_module, workdir: meson.project_source_root(), timeout: 300)
  endforeach
endif

foreach name : missing
  test(name, find_program('sh'), args: ['-c', 'exit 77'])
endforeach
