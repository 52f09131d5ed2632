wits_sources += files(
  'barks.c',
  'describe.c',
  'history.c',
  'index.c',
  'lines.c',
  'matching.c',
  'turns.c',
)
