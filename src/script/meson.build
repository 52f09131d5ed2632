subdir('sources')
subdir('sandbox')
subdir('definitions')
subdir('bindings')

wits_sources += files(
  'catalogue.c',
  'declaring.c',
  'script.c',
  'trees.c',
  'warnings.c',
)
