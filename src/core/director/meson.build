wits_sources += files(
  'describe.c',
  'history.c',
  'lifecycle.c',
  'members.c',
  'phases.c',
  'spawn_placement.c',
  'players.c',
  'populations.c',
  'route.c',
  'saving.c',
  'sightlines.c',
)
