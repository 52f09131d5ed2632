public_include = include_directories('include')
private_include = include_directories('.')

# Each folder adds its files.
wits_sources = []
subdir('api')
subdir('support')
subdir('core/base')
subdir('core/planner')
subdir('core/blackboard')
subdir('core/perception')
subdir('core/places')
subdir('core/query')
subdir('core/barks')
subdir('core/agent')
subdir('core/squad')
subdir('core/director')
subdir('core/systems')
subdir('core/drawing')
subdir('script')
subdir('record')
subdir('runtime')
subdir('replay')
subdir('grid')

libwits = both_libraries('wits', wits_sources,
  c_args: '-DWITS_EXPORTS',
  include_directories: [public_include, private_include],
  dependencies: [has_private_lua ? private_lua.get_variable('headers_dep') : lua_dep, math_dep],
  link_whole: has_private_lua ? private_lua.get_variable('core_library') : [],
  gnu_symbol_visibility: 'hidden',
  override_options: ['c_std=c11'], # which a game's own would replace
  version: meson.project_version(),
  install: true)

install_subdir('include/wits', install_dir: get_option('includedir'))
import('pkgconfig').generate(libwits, description: 'A Lua-scriptable AI runtime for games')

wits_dep = declare_dependency(
  link_with: get_option('default_library') == 'static' ? libwits.get_static_lib() : libwits.get_shared_lib(),
  include_directories: public_include)
meson.override_dependency('wits', wits_dep)

# For the tools and the tests, which make Lua states of their own with the Lua that the library uses.
wits_static_dep = declare_dependency(
  link_with: libwits.get_static_lib(),
  sources: api_headers,
  include_directories: public_include,
  dependencies: [has_private_lua ? private_lua.get_variable('system_libraries_dep') : lua_dep, math_dep])
