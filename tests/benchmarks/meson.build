
benchmark('grid', executable('benchmark_grid', 'grid.c', dependencies: [test_support_dep, level_dep]), timeout: 300)
benchmark('sandbox', executable('benchmark_sandbox', 'sandbox.c', '../script/sandbox_fixture.c',
  dependencies: test_support_dep))
benchmark('members', executable('benchmark_members', 'members.c', '../script/member_loops.c',
  dependencies: test_support_dep), timeout: 300)
benchmark('perception', executable('benchmark_perception', 'perception.c', dependencies: test_support_dep))
benchmark('barks', executable('benchmark_barks', 'barks.c', dependencies: test_support_dep))
if planner_data_dep.found()
  benchmark('planner', executable('benchmark_planner', 'planner.c', dependencies: [test_support_dep, planner_data_dep]),
    timeout: 300)
endif
benchmark('planner_places', executable('benchmark_planner_places', 'planner_places.c', dependencies: test_support_dep))
benchmark('playground', executable('benchmark_playground', 'playground.c',
  dependencies: [test_support_dep, playground_dep]))
benchmark('cast_audit', executable('benchmark_cast_audit', 'cast_audit.c', '../lua/audit.c',
  dependencies: [test_support_dep, playground_dep]), workdir: meson.project_source_root(), timeout: 1800)
benchmark('cast_crowd', executable('benchmark_cast_crowd', 'cast_crowd.c',
  dependencies: [test_support_dep, playground_dep]), timeout: 300)
benchmark('tactics', executable('benchmark_tactics', 'tactics.c', dependencies: [test_support_dep, playground_dep]),
  workdir: meson.project_source_root(), timeout: 900)
benchmark('squads', executable('benchmark_squads', 'squads.c', dependencies: test_support_dep))
benchmark('recording', executable('benchmark_recording', 'recording.c',
  dependencies: [test_support_dep, playground_dep]), workdir: meson.project_source_root(), timeout: 300)
subdir('tick')
subdir('growth')
