# Whoever links this also links libwits, shared or static.
level_library = static_library('level', files('ascii.c', 'level.c', 'load.c', 'moving_ai.c', 'reader.c', 'text.c'),
  include_directories: [tools_include, public_include])
level_dep = declare_dependency(link_with: level_library, include_directories: [tools_include, public_include])
