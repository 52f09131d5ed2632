if not is_variable('host_env') or not is_variable('wits_program')
  subdir_done()
endif

sanitizer = get_option('b_sanitize') == 'none' ? [] : ['-fsanitize=' + get_option('b_sanitize')]
library_folder = meson.project_build_root() / 'src'
compile_command = cc.cmd_array() + sanitizer + ['-std=c99', '-Wall', '-Wextra', '-Wpedantic', '-Werror']
test('docs', lua_program,
  args: [files('test_samples.lua'), wits_program, library_folder, ' '.join(compile_command)],
  protocol: 'tap', env: host_env, depends: [host_module, libwits], workdir: meson.project_source_root(), timeout: 300)
test('walkthroughs', lua_program, args: [files('test_walkthroughs.lua'), wits_program],
  protocol: 'tap', env: host_env, depends: [host_module], workdir: meson.project_source_root(), timeout: 300)
test('cookbook', lua_program, args: [files('test_cookbook.lua'), wits_program],
  protocol: 'tap', env: host_env, depends: [host_module], workdir: meson.project_source_root(), timeout: 300)
test('reference', lua_program, args: files('test_reference.lua'),
  protocol: 'tap', env: host_env, depends: [host_module], workdir: meson.project_source_root())
test('editor', lua_program, args: [files('test_editor.lua'), wits_program],
  protocol: 'tap', env: host_env, depends: [host_module], workdir: meson.project_source_root(), timeout: 300)
test('limits', lua_program, args: files('test_limits.lua'),
  protocol: 'tap', env: host_env, depends: [host_module], workdir: meson.project_source_root())
test('keys', lua_program, args: files('test_keys.lua'),
  protocol: 'tap', env: host_env, depends: [host_module], workdir: meson.project_source_root())
test('layout', lua_program, args: files('test_layout.lua'),
  protocol: 'tap', env: host_env, depends: [host_module], workdir: meson.project_source_root())
test('stock_tuning', lua_program, args: files('test_tuning.lua'),
  protocol: 'tap', env: host_env, depends: [host_module], workdir: meson.project_source_root())
