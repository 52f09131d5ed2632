wits_sources += files(
  'describe.c',
  'history.c',
  'lifecycle.c',
  'members.c',
  'phases.c',
  'placing.c',
  'players.c',
  'populations.c',
  'route.c',
  'saving.c',
  'sightlines.c',
)
