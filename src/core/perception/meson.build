wits_sources += files(
  'acoustics.c', 'awareness.c', 'beats.c', 'beliefs.c', 'describe.c', 'glances.c', 'groups.c', 'hearing.c',
  'inbox.c', 'learning.c', 'looking.c', 'perception.c', 'rays.c', 'reports.c', 'rules.c', 'settings.c',
  'sight.c', 'targets.c', 'zones.c')
