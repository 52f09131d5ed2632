suites += {'level': {'sources': files('test_level.c'), 'dependencies': [level_dep]}}

# These two compile the readers again, as if libraries were missing.
without_libraries = files('test_without_libraries.c', 'tiled_maps.c') + level_sources
suites += {'level_without_libraries': {
  'sources': without_libraries,
  'dependencies': [declare_dependency(include_directories: tools_include)],
}}

if level_reads_everything
  suites += {'level_without_compression': {
    'sources': without_libraries,
    'dependencies': [declare_dependency(include_directories: tools_include, compile_args: '-DLEVEL_HAS_EXPAT',
      dependencies: level_libraries)],
  }}
  foreach part : ['layers', 'objects', 'faults']
    suites += {'tiled_' + part: {
      'sources': files('test_tiled_@0@.c'.format(part), 'tiled_maps.c'),
      'dependencies': [level_dep],
    }}
  endforeach
endif
