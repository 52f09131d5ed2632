level_sources = files(
  'ascii.c',
  'level.c',
  'load.c',
  'moving_ai.c',
  'reader.c',
  'text.c',
  'tiled_data.c',
  'tiled_files.c',
  'tiled_map.c',
  'tiled_objects.c',
  'tiled_paint.c',
  'tiled_properties.c',
  'tiled_tiles.c',
  'tree.c',
  'tree_json.c',
  'tree_xml.c',
)

# Without one of these, a file that needs it is refused.
level_libraries = []
level_arguments = []
level_reads_everything = true
foreach name, macro : {'expat': 'EXPAT', 'jansson': 'JANSSON', 'zlib': 'ZLIB', 'libzstd': 'ZSTD'}
  found = dependency(name, version: name == 'jansson' ? '>=2.11' : [], required: false, include_type: 'system')
  if found.found()
    level_libraries += found
    level_arguments += '-DLEVEL_HAS_' + macro
  else
    level_reads_everything = false
  endif
endforeach

# Whoever links this also links libwits, shared or static.
level_library = static_library('level', level_sources, c_args: level_arguments,
  dependencies: [level_libraries, support_dep], include_directories: tools_include)
level_dep = declare_dependency(link_with: level_library, include_directories: tools_include, dependencies: support_dep)
