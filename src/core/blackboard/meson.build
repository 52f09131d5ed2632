wits_sources += files(
  'blackboard.c',
  'saving.c',
)
