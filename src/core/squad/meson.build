wits_sources += files(
  'tactic_selection.c',
  'describe.c',
  'lifecycle.c',
  'meetings.c',
  'membership.c',
  'orders.c',
  'rehearsal.c',
  'roles.c',
  'tactic_stages.c',
  'parking.c',
  'saving.c',
  'tokens.c',
)
