wits_sources += files(
  'choosing.c',
  'describe.c',
  'membership.c',
  'orders.c',
  'roles.c',
  'running.c',
  'squads.c',
  'tokens.c',
)
