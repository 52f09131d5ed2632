wits_sources += files(
  'answers.c',
  'calls.c',
  'comparing.c',
  'difference.c',
  'reel.c',
  'replay.c',
  'rerun.c',
  'step.c',
)
