suites += {'exchange': {'sources': files('test_exchange.c') + trace_sources, 'dependencies': [playground_dep]}}
if has_private_lua
  suites += {'numerals': {'sources': files('test_numerals.c')}}
  suites += {'private_lua': {'sources': files('test_private_lua.c', '../script/sandbox_fixture.c')}}
endif

# .ci/cross runs this itself, under an emulator.
if is_variable('wits_program') and not meson.is_cross_build() and host_machine.system() != 'windows'
  test('paths', find_program('test_paths.sh'), args: wits_program, protocol: 'tap', timeout: 300)
endif
