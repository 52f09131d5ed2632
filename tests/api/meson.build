if is_variable('host_env')
  test('description', lua_program, args: files('test_description.lua'),
    protocol: 'tap', env: host_env, depends: [host_module], workdir: meson.project_source_root(), timeout: 300)
endif
