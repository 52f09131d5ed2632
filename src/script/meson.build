subdir('sources')
subdir('sandbox')
subdir('definitions')
subdir('bindings')

wits_sources += files(
  'declaring.c',
  'script.c',
  'trees.c',
  'warnings.c',
)
