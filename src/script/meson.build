subdir('sources')
subdir('sandbox')
subdir('definitions')
subdir('bindings')

wits_sources += files(
  'catalogue.c',
  'declarations.c',
  'script.c',
  'trees.c',
  'warnings.c',
)
