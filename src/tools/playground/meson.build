common_text = import('fs').read('common.lua').replace('\r', '').replace('\\', '\\\\').replace('"', '\\"')
configure_file(input: 'common.h.in', output: 'common.h',
  configuration: {'lines': common_text.replace('\n', '\\n",\n"')})

playground_library = static_library('playground',
  files(
    'acts.c',
    'bodies.c',
    'crowd.c',
    'directing.c',
    'effects.c',
    'game.c',
    'intruder.c',
    'orders.c',
    'populate.c',
    'reader.c',
    'readings.c',
    'route.c',
    'scenario.c',
    'schema.c',
    'spelling.c',
    'staging.c',
    'team.c',
    'things.c',
    'turns.c',
    'walking.c',
    'weapons.c',
  ),
  dependencies: [level_dep, wits_static_dep])
playground_dep = declare_dependency(link_with: playground_library, dependencies: [level_dep, wits_static_dep])
