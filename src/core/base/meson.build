wits_sources += files(
  'arena.c',
  'array.c',
  'events.c',
  'heap.c',
  'map.c',
  'objects.c',
  'scene.c',
  'spatial.c',
  'symbols.c',
  'tables.c',
  'text.c',
  'values.c',
)
