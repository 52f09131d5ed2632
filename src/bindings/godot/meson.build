# The add-on: the folder `addon`, with the libraries in its `bin`. Building it needs nothing of Godot's.
godot_system = {'darwin': 'macos'}.get(host_machine.system(), host_machine.system())
godot_platform = godot_system + '.' + {'aarch64': 'arm64'}.get(host_machine.cpu_family(), host_machine.cpu_family())
godot_suffix = {'windows': 'dll', 'macos': 'dylib'}.get(godot_system, 'so')
godot_install_dir = get_option('datadir') / 'wits/godot/addons/wits'

godot_generated = {}
foreach name : ['godot_methods.h', 'godot_methods.c', 'godot_bridge.h', 'godot_inspector.c']
  godot_generated += {name: custom_target(name, input: '../../api/generate.lua', output: name, depfile: name + '.d',
    command: [run_lua, '@INPUT@', '@OUTPUT@', '@DEPFILE@'])}
endforeach

godot_exports = meson.current_source_dir() / 'extension/exports.map'
godot_module = {
  'name_prefix': '',
  'name_suffix': godot_suffix,
  'include_directories': [public_include, private_include,
    include_directories('extension', '../../tools/inspector', '../../include/wits')],
  'gnu_symbol_visibility': 'hidden',
  'link_args': cc.get_supported_link_arguments('-Wl,--version-script=' + godot_exports),
  'link_depends': godot_exports,
  'install': true,
  'install_dir': godot_install_dir / 'bin',
}

godot_lua = has_private_lua ? private_lua.get_variable('core_library') : []
# On Windows, the objects of libwits would make the extension export all that libwits does.
godot_libraries = [shared_module('wits_godot.' + godot_platform,
  files(
    'extension/arguments.c',
    'extension/callbacks.c',
    'extension/calls.c',
    'extension/classes.c',
    'extension/engine.c',
    'extension/inspector.c',
    'extension/methods.c',
    'extension/objects.c',
    'extension/scripts.c',
  ),
  godot_generated['godot_methods.h'], godot_generated['godot_methods.c'], godot_generated['godot_bridge.h'],
  godot_system == 'windows' ? wits_sources : [],
  c_args: '-DGD_INSPECTOR_FILE="wits_godot_inspector.@0@.@1@"'.format(godot_platform, godot_suffix),
  link_with: godot_system == 'windows' ? godot_lua : libwits.get_static_lib(),
  dependencies: [has_private_lua ? private_lua.get_variable('headers_dep') : lua_dep, math_dep,
    cc.find_library('dl', required: false)],
  kwargs: godot_module)]

if is_variable('inspector_library')
  godot_libraries += shared_module('wits_godot_inspector.' + godot_platform,
    godot_generated['godot_inspector.c'], godot_generated['godot_bridge.h'],
    link_with: inspector_library,
    dependencies: inspector_needs + [math_dep],
    kwargs: godot_module)
endif

install_subdir('addon', install_dir: godot_install_dir, strip_directory: true)

godot_addon_folder = meson.current_build_dir() / 'addons/wits'
godot_addon = godot_libraries
# Without a shell, only the installation has the whole add-on.
if find_program('sh', required: false).found()
  godot_addon = custom_target('addon', input: godot_libraries, output: 'addon.stamp', depfile: 'addon.d',
    command: [find_program('assemble.sh'), meson.current_source_dir() / 'addon', godot_addon_folder, '@OUTPUT@',
      '@DEPFILE@', '@INPUT@'],
    build_by_default: true)
endif
alias_target('godot-addon', godot_addon)
