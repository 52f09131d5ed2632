# What goes with the library and the command when they are installed.

cmake_folder = get_option('libdir') / 'cmake' / 'wits'
to_prefix = []
foreach part : cmake_folder.split('/')
  to_prefix += '..'
endforeach
fs = import('fs')
on_windows = host_machine.system() == 'windows'
cmake_values = {
  'version': meson.project_version(),
  'prefix': fs.is_absolute(cmake_folder) ? get_option('prefix') : '${CMAKE_CURRENT_LIST_DIR}' / '/'.join(to_prefix),
  'includedir': get_option('includedir'),
  'libdir': get_option('libdir'),
  'shared': get_option(on_windows ? 'bindir' : 'libdir') / fs.name(libwits.get_shared_lib().full_path()),
  'static': fs.name(libwits.get_static_lib().full_path()),
  'import': cc.get_argument_syntax() == 'msvc' ? 'wits.lib' : 'libwits.dll.a',
  'lua_names': has_private_lua ? '' : ' '.join(lua_names),
  'math': math_dep.found() ? 'm' : '',
}
foreach name : ['wits-config.cmake', 'wits-config-version.cmake']
  configure_file(input: name + '.in', output: name, configuration: cmake_values, format: 'cmake@',
    install_dir: cmake_folder)
endforeach

# A program that links this has UTF-8 for its arguments, its environment and every path that it gives the C library.
utf8_manifest = []
if on_windows
  utf8_manifest = import('windows').compile_resources('utf8.rc', depend_files: 'utf8.manifest',
    include_directories: include_directories('.'))
endif
