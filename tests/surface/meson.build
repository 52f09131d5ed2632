if is_variable('host_env') and is_variable('inspector_static_dep') and level_reads_everything
  test('surface', lua_program, args: [files('test_surface.lua'), wits_program],
    protocol: 'tap', env: host_env, depends: [host_module], workdir: meson.project_source_root(), timeout: 300)
endif
