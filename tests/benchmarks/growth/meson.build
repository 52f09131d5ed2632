if host_machine.system() == 'linux' and cc.has_header('valgrind/callgrind.h') and is_variable('lua_program') and lua_program.found()
  # The linker hands the tick's laps to rows.c.
  growth = executable('benchmark_growth', 'calls.c', 'crowds.c', 'grid.c', 'rows.c', 'scripts.c',
    link_args: '-Wl,--wrap=wits_profile_begin,--wrap=wits_profile_lap,--wrap=wits_profile_end',
    dependencies: test_support_dep)
  benchmark('growth', lua_program, args: [files('growth.lua'), growth], workdir: meson.project_source_root(),
    timeout: 1800)
endif
