lua_program = find_program('lua5.4', 'lua54', 'lua-5.4', required: false)
if not lua_program.found() or meson.is_cross_build()
  subdir_done()
endif

host_env = environment({'LUA_CPATH_5_4': host_cpath, 'LUA_PATH_5_4': meson.current_source_dir() / '?.lua'})

# The interpreter is not built with the sanitizer, whose runtime has to be loaded before anything else.
if get_option('b_sanitize').contains('address')
  asan_name = cc.get_id() == 'clang' ? 'libclang_rt.asan-@0@.so'.format(host_machine.cpu_family()) : 'libasan.so'
  asan = run_command(cc.cmd_array(), '-print-file-name=' + asan_name, check: true).stdout().strip()
  host_env.set('LD_PRELOAD', asan)
endif

foreach name : ['calls', 'callbacks', 'cast_beliefs', 'changes', 'coverage',
  'counting',
  'distance',
  'drawing', 'earshot',
  'explain_senses',
  'following',
  'grid', 'handedness', 'lifetimes',
                'line_of_fire', 'parking', 'random_plans', 'reach', 'queues', 'shared_facts',
  'recording', 'relations', 'meetings', 'signals', 'timing', 'tokens', 'values', 'when']
  test('host_' + name, lua_program, args: files('test_' + name + '.lua'), protocol: 'tap', env: host_env,
    depends: host_module, workdir: meson.project_source_root(), timeout: 300)
endforeach
