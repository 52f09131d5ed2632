foreach part : ['faults', 'filling', 'heights', 'paths', 'rays', 'rooms', 'senses', 'sync']
  suites += {'grid_' + part: {'sources': files('test_@0@.c'.format(part)), 'dependencies': [level_dep]}}
endforeach
