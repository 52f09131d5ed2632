# What goes with the library and the command when they are installed.

cmake_folder = get_option('libdir') / 'cmake' / 'wits'
to_prefix = []
foreach part : cmake_folder.split('/')
  to_prefix += '..'
endforeach
fs = import('fs')
on_windows = host_machine.system() == 'windows'
shared_folder = get_option(on_windows ? 'bindir' : 'libdir')
shared_name = fs.name(libwits.get_shared_lib().full_path())
cmake_values = {
  'version': meson.project_version(),
  'prefix': fs.is_absolute(cmake_folder) ? get_option('prefix') : '${CMAKE_CURRENT_LIST_DIR}' / '/'.join(to_prefix),
  'includedir': get_option('includedir'),
  'libdir': get_option('libdir'),
  'shared': shared_folder / shared_name,
  'inspector': shared_folder / shared_name.replace('wits', 'wits-inspector'),
  'static': fs.name(libwits.get_static_lib().full_path()),
  'import': cc.get_argument_syntax() == 'msvc' ? 'wits.lib' : 'libwits.dll.a',
  'lua_names': has_private_lua ? '' : ' '.join(lua_names),
  'math': math_dep.found() ? 'm' : '',
}
foreach name : ['wits-config.cmake', 'wits-config-version.cmake']
  configure_file(input: name + '.in', output: name, configuration: cmake_values, format: 'cmake@',
    install_dir: cmake_folder)
endforeach

bundles = {'source': ['library', wits_sources]}
if has_private_lua
  bundles += {'private-lua': ['lua', private_lua.get_variable('core_files')]}
endif
source_bundles = []
foreach name, bundle : bundles
  source_bundles += custom_target(name, input: bundle[1], output: name, depfile: name + '.d',
    command: [run_lua, files('bundle.lua'), bundle[0], '@OUTPUT@', '@DEPFILE@', '@INPUT@'],
    install: true, install_dir: get_option('datadir') / 'wits')
endforeach
if find_program('sh', required: false).found()
  meson.add_dist_script('add_bundle_to_archive.sh')
endif

# A program that links this has UTF-8 for its arguments, its environment and every path that it gives the C library.
utf8_manifest = []
if on_windows
  utf8_manifest = import('windows').compile_resources('utf8.rc', depend_files: 'utf8.manifest',
    include_directories: include_directories('.'))
endif
