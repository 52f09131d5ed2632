# Lua 5.4 for libwits alone: its names are prefixed and hidden, and its results depend on no C library or locale.
project('wits-lua', 'c', license: 'MIT', meson_version: '>=1.0.1')

cc = meson.get_compiler('c')
fs = import('fs')

# The wrap unpacks the first, and lua_from_debian.sh the second.
source = (fs.is_dir('lua-5.4.8') ? 'lua-5.4.8' : 'debian') / 'src'

core = ['api', 'auxlib', 'code', 'ctype', 'debug', 'do', 'dump', 'func', 'gc', 'lex', 'mem', 'object', 'opcodes',
  'parser', 'state', 'string', 'table', 'tm', 'undump', 'vm', 'zio']
pure_libraries = ['baselib', 'corolib', 'mathlib', 'strlib', 'tablib', 'utf8lib']
system_libraries = ['dblib', 'init', 'iolib', 'oadlib', 'oslib']

# Hiding a name does nothing for a static library, so every name that a header declares is changed as well.
names = configuration_data({'lua_ident': 'wits_lua_ident'})
foreach part : core + ['ua', 'ualib']
  header = source / 'l' + part + '.h'
  foreach line : fs.exists(header) ? fs.read(header).split('\n') : []
    if not line.startswith('LUA')
      continue
    endif
    foreach word : line.replace('(', ' ').replace(')', ' ').replace('*', ' ').replace('[', ' ').split()
      # A type, such as lua_State, has a capital after its underscore.
      if word.startswith('lua') and word.split('_')[1][0] == word.split('_')[1][0].to_lower()
        names.set(word, 'wits_' + word)
        break
      endif
    endforeach
  endforeach
endforeach
names_header = configure_file(output: 'wits_lua_names.h', configuration: names)

# For a module that another Lua 5.4 will load.
plain_headers_dep = declare_dependency(include_directories: include_directories(source, is_system: true))
headers_dep = declare_dependency(
  compile_args: '-DLUA_USER_H="wits_lua.h"',
  include_directories: include_directories('.', is_system: true),
  dependencies: plain_headers_dep)

# As in Lua's own makefile, so that scripts behave as they do with a system's Lua.
arguments = ['-DLUA_COMPAT_5_3'] + cc.get_supported_arguments('-ffp-contract=off')
if host_machine.cpu_family() == 'x86'
  arguments += cc.get_supported_arguments('-msse2', '-mfpmath=sse')
endif

# Unoptimised, the interpreter's frames can be so large that the stack ends before Lua's limit on nested calls does.
optimization = get_option('optimization') in ['plain', '0', 'g'] ? '2' : get_option('optimization')

libraries = {}
foreach name, parts : {'core': core + pure_libraries, 'system': system_libraries}
  sources = name == 'core' ? ['numerals.c'] : []
  foreach part : parts
    sources += source / 'l' + part + '.c'
  endforeach
  on_posix = name == 'system' and host_machine.system() != 'windows'
  libraries += {name: static_library('wits_lua_' + name, sources,
    c_args: arguments + (on_posix ? ['-DLUA_USE_POSIX'] : []),
    dependencies: headers_dep,
    pic: true,
    gnu_symbol_visibility: 'hidden',
    override_options: ['c_std=c11', 'warning_level=0', 'werror=false', 'optimization=' + optimization],
    build_by_default: false)}
endforeach

# libwits takes in the core. Only the tools have a use for io, os, package and debug.
core_library = libraries['core']
system_libraries_dep = declare_dependency(link_with: libraries['system'], dependencies: headers_dep)

# The core's sources and headers, for the source bundle.
core_files = [names_header, files('numerals.c', 'numerals.h', 'wits_lua.h')]
foreach part : core + pure_libraries + ['ua', 'uaconf', 'ualib', 'limits', 'prefix', 'jumptab', 'ua5.4-deb-multiarch']
  foreach name : ['l' + part + '.h'] + (part == 'ua' ? [] : ['l' + part + '.c'])
    core_files += fs.exists(source / name) ? files(source / name) : []
  endforeach
endforeach

# Plain Lua, for programs that run during the build.
sources = []
foreach part : core + pure_libraries + system_libraries
  sources += source / 'l' + part + '.c'
endforeach
native = meson.is_cross_build()
build_machine_dep = declare_dependency(
  link_with: static_library('wits_lua_for_build', sources, native: native,
    c_args: build_machine.system() == 'windows' ? [] : ['-DLUA_USE_POSIX'],
    override_options: ['warning_level=0', 'werror=false', 'optimization=0'], build_by_default: false),
  dependencies: [plain_headers_dep, meson.get_compiler('c', native: native).find_library('m', required: false)])
