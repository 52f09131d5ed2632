# The linker hands the playground's calls into the library to meter.c first.
metered = ['create', 'tick', 'grid_sync', 'add_agent', 'add_entity', 'add_place', 'remove', 'next_event', 'key',
  'exists', 'finish_with', 'noise', 'damage', 'signal', 'set_pose', 'set_prop', 'set_fact', 'set_aspect', 'set_stance',
  'set_visibility', 'set_group', 'set_squad']
wraps = []
foreach name : metered
  wraps += '-Wl,--wrap=wits_' + name
endforeach

if host_machine.system() == 'linux'
  benchmark('tick', executable('benchmark_tick', 'tick.c', 'battle.c', 'internals.c', 'counting.c', 'meter.c',
    'spikes.c',
    c_args: ['-D_DEFAULT_SOURCE', '-DHAS_CALLGRIND=@0@'.format(cc.has_header('valgrind/callgrind.h').to_int())],
    link_args: wraps, dependencies: [test_support_dep, playground_dep]), timeout: 3600)
endif
