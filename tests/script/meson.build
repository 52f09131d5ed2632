suites += {
  'sources': {'sources': files('test_sources.c')},
  'sheets': {'sources': files('test_sheets.c')},
  'watch': {'sources': files('test_watch.c')},
  'sandbox_files': {'sources': files('test_sandbox_files.c', 'sandbox_fixture.c')},
  'sandbox_library': {'sources': files('test_sandbox_library.c', 'sandbox_fixture.c')},
  'sandbox_limits': {'sources': files('test_sandbox_limits.c', 'sandbox_fixture.c')},
}
suites += {'definitions': {'sources': files('test_definitions.c')}}
suites += {'bindings': {'sources': files('test_bindings.c')}}
suites += {'failing_scripts': {'sources': files('test_failing_scripts.c')}}
suites += {'member_prices': {'sources': files('test_member_prices.c', 'member_loops.c')}}
if host_machine.system() != 'windows'
  suites += {'small_stack': {'sources': files('test_small_stack.c'), 'dependencies': [dependency('threads')]}}
endif
suites += {'runaways': {'sources': files('test_runaways.c')}}
suites += {'extends': {'sources': files('test_extends.c')}}
suites += {'tracing': {'sources': files('test_tracing.c')}}
