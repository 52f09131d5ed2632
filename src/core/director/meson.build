wits_sources += files(
  'describe.c',
  'director.c',
  'history.c',
  'members.c',
  'phases.c',
  'placing.c',
  'players.c',
  'populations.c',
  'route.c',
  'sightlines.c',
)
