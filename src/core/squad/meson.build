wits_sources += files(
  'calling.c',
  'choosing.c',
  'describe.c',
  'lifecycle.c',
  'membership.c',
  'orders.c',
  'roles.c',
  'running.c',
  'saving.c',
  'tokens.c',
)
