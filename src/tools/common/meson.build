# What the inspector and the command both need. Whoever links this also links libwits.
common_library = static_library('common', files('bytes.c', 'picture.c'),
  include_directories: tools_include, dependencies: support_dep, gnu_symbol_visibility: 'hidden')
common_dep = declare_dependency(link_with: common_library, include_directories: tools_include, dependencies: support_dep)
