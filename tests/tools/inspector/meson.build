suites += {'drawing': {'sources': files('test_drawing.c')}}

# The stand-in for a browser is written for POSIX sockets.
if not is_variable('inspector_static_dep') or host_machine.system() == 'windows'
  subdir_done()
endif

suites += {
  'inspector': {'sources': files('test_inspector.c', 'client.c'), 'dependencies': [inspector_static_dep, rewind_dep]},
  'inspector_guards': {'sources': files('test_guards.c', 'client.c'), 'dependencies': [inspector_static_dep]},
}

# A sanitizer's libraries would have to be passed on to the game that it builds.
if get_option('b_sanitize') == 'none' and not meson.is_cross_build()
  test('inspector_installed', find_program('test_installed.sh'),
    args: [meson.project_build_root(), get_option('prefix')],
    protocol: 'tap', depends: [libwits, libwits_inspector, host_module, wits_program],
    workdir: meson.project_source_root(), timeout: 300)
endif

benchmark('inspector',
  executable('benchmark_inspector', 'benchmark.c', 'client.c',
    dependencies: [test_support_dep, inspector_static_dep, playground_dep]),
  workdir: meson.project_source_root(), timeout: 300)

node_program = find_program('node', required: false)
if node_program.found() and not meson.is_cross_build()
  test('browser', node_program, args: [files('browser/test_page.js'), wits_program],
    protocol: 'tap', workdir: meson.project_source_root(), timeout: 600, priority: 1)
  foreach subject : ['time', 'edits', 'scenarios', 'tutorial', 'tracing', 'senses']
    test('browser_' + subject, node_program, args: [files('browser/test_' + subject + '.js'), wits_program],
      protocol: 'tap', workdir: meson.project_source_root(), timeout: 600, priority: 1)
  endforeach
  benchmark('page', node_program, args: [files('browser/benchmark.js'), wits_program],
    workdir: meson.project_source_root(), timeout: 300)
endif
