# Lua looks in <prefix>/lib/lua/5.4, unless the system's own Lua shares the prefix and names another folder.
host_install_dir = 'lib' / 'lua' / '5.4'
if lua_dep.get_variable(pkgconfig: 'prefix', default_value: '') == get_option('prefix')
  host_install_dir = lua_dep.get_variable(pkgconfig: 'INSTALL_CMOD', default_value: host_install_dir)
endif

# Where it can, the module takes Lua from the program that loads it, so that a process has only one.
on_windows = host_machine.system() == 'windows'
host_lua_dep = on_windows ? lua_dep : lua_dep.partial_dependency(compile_args: true, includes: true)

host_module = shared_module('host', host_sources,
  objects: libwits.get_static_lib().extract_all_objects(recursive: true),
  name_prefix: '',
  name_suffix: on_windows ? 'dll' : 'so',
  include_directories: [public_include, include_directories('..'), private_include],
  dependencies: [host_lua_dep, math_dep],
  gnu_symbol_visibility: 'hidden',
  link_args: cc.get_supported_link_arguments('-Wl,--version-script=' + host_exports),
  link_depends: host_exports,
  install: true,
  install_dir: host_install_dir / 'wits')
