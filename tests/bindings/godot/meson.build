if meson.is_cross_build()
  objdump = find_program(host_machine.cpu_family() + '-w64-mingw32-objdump', required: false)
  if host_machine.system() == 'windows' and objdump.found()
    test('godot_dll', find_program('test_dll.sh'), args: [objdump.full_path(), godot_libraries[0].full_path()],
      depends: godot_addon)
  endif
  subdir_done()
endif

godot_tests = [
  'demo',
  'fighting',
  'level',
  'lifetime',
  'moving',
  'playtest',
  'runtime',
]

godot_test = {'protocol': 'tap', 'env': {'WITS_ADDON': godot_addon_folder, 'WITS_LUA': run_lua.full_path()},
  'depends': [godot_addon, run_lua], 'workdir': meson.project_source_root(), 'timeout': 300}
foreach name : godot_tests + ['misuse'] + (is_variable('inspector_library') ? ['inspector'] : [])
  test('godot_' + name, find_program('run'), args: 'test_' + name + '.gd', kwargs: godot_test)
endforeach
foreach name : ['gauntlet', 'walkthrough']
  test('godot_' + name, find_program('run'), args: 'test_' + name + '.gd', kwargs: godot_test + {'timeout': 1200})
endforeach
test('godot_export', find_program('test_export.sh'), kwargs: godot_test + {'timeout': 900})
benchmark('godot_nodes', find_program('run'), args: 'benchmark_nodes.gd', kwargs: godot_test)
