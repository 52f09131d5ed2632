# What the inspector and the command both need. Whoever links this also links libwits.
jansson_dep = dependency('jansson', version: '>=2.11', required: false, include_type: 'system')
common_library = static_library('common', 'picture.c', jansson_dep.found() ? 'json.c' : [],
  include_directories: tools_include, dependencies: [support_dep, jansson_dep], gnu_symbol_visibility: 'hidden')
common_dep = declare_dependency(link_with: common_library, include_directories: tools_include, dependencies: support_dep)
