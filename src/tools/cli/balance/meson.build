cli_sources += files(
  'file_copies.c',
  'fight.c',
  'fingerprint.c',
  'results_file.c',
  'merge.c',
  'progress.c',
  'range.c',
  'record.c',
  'seeds.c',
  'setup.c',
)
