wits_sources += files(
  'archive.c',
  'archive_values.c',
  'document.c',
  'events.c',
  'objects.c',
  'profile.c',
  'scene.c',
  'scene_saving.c',
  'script_budget.c',
  'spatial.c',
  'symbols.c',
  'values.c',
)
