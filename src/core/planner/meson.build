wits_sources += files(
  'analysis.c',
  'arguments.c',
  'astar.c',
  'blame.c',
  'bounds.c',
  'domain.c',
  'integers.c',
  'landmarks.c',
  'mutexes.c',
  'planner.c',
  'relevance.c',
  'task.c',
)
