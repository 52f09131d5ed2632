wits_sources += files(
  'answers.c',
  'comparing.c',
  'difference.c',
  'recording_reader.c',
  'replay.c',
  'rerun.c',
  'step.c',
)
