wits_sources += files(
  'cooldowns.c',
  'describe.c',
  'history.c',
  'index.c',
  'lines.c',
  'matching.c',
  'requests.c',
  'saving.c',
  'speakers.c',
  'turn_taking.c',
  'wording.c',
)
