cli_sources += files(
  'copies.c',
  'fight.c',
  'fingerprint.c',
  'ledger.c',
  'merge.c',
  'progress.c',
  'range.c',
  'record.c',
  'report.c',
  'seeds.c',
  'setup.c',
  'statistics.c',
  'tally.c',
  host_machine.system() == 'windows' ? 'system_windows.c' : 'system_posix.c',
)
cli_dependencies += dependency('threads')
