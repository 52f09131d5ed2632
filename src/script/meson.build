subdir('sources')
subdir('sandbox')
subdir('definitions')
subdir('bindings')

wits_sources += files(
  'catalogue.c',
  'composing.c',
  'declarations.c',
  'inheritance.c',
  'merging.c',
  'script.c',
  'showing.c',
  'trees.c',
  'warnings.c',
)
subdir('names')
subdir('tracing')
