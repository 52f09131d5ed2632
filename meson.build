project('wits', 'c',
  version: '1.0.0',
  meson_version: '>=1.0.1',
  subproject_dir: 'src/deps',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=debugoptimized'])

cc = meson.get_compiler('c')

# Fused multiply-add rounds differently, so results would differ between processors.
add_project_arguments(cc.get_supported_arguments('-ffp-contract=off'), language: 'c')
# So would the extra bits of the x87's registers.
if host_machine.cpu_family() == 'x86'
  add_project_arguments(cc.get_supported_arguments('-msse2', '-mfpmath=sse'), language: 'c')
endif
# Nothing reads errno after a math function, so a square root is one instruction. Results are the same.
add_project_arguments(cc.get_supported_arguments('-fno-math-errno'), language: 'c')
if cc.get_argument_syntax() == 'msvc'
  add_project_arguments('/utf-8', '-D_CRT_SECURE_NO_WARNINGS', language: 'c')
endif
add_project_arguments(
  cc.get_supported_arguments('-Wshadow', '-Wconversion', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla'),
  language: 'c')
# MinGW's isnan and its like pass every double as a float, in a branch that is never taken.
if host_machine.system() == 'windows'
  add_project_arguments(cc.get_supported_arguments('-Wno-float-conversion'), language: 'c')
endif
if get_option('optimization') == '0'
  add_project_arguments('-DWITS_ASSERTIONS', language: 'c')
endif

# The pkg-config name of Lua 5.4 differs from system to system. This is the Lua that loads wits.host.
lua_names = ['lua5.4', 'lua-5.4', 'lua54', 'lua']
lua_dep = dependency(lua_names[0], lua_names[1], lua_names[2], lua_names[3], version: ['>=5.4.4', '<5.5'],
  include_type: 'system', required: false, allow_fallback: false)
has_system_lua = lua_dep.found()

# Scripts run on the same, or on a private one. That is no ordinary fallback, which would also become the "lua" of a
# game that has Wits as a subproject.
has_private_lua = not has_system_lua or get_option('wrap_mode') == 'forcefallback'
foreach name : lua_names + ['wits-lua']
  has_private_lua = has_private_lua or name in get_option('force_fallback_for')
endforeach
if has_private_lua
  if get_option('wrap_mode') == 'nofallback' and get_option('force_fallback_for') == []
    error('Lua 5.4.4 or a later 5.4 was not found, and --wrap-mode=nofallback rules out the private one.')
  endif
  private_lua = subproject('wits-lua')
  lua_dep = has_system_lua ? lua_dep : private_lua.get_variable('plain_headers_dep')
endif
summary('Lua for scripts', has_private_lua ? 'private' : 'the system\'s')
math_dep = cc.find_library('m', required: false)

subdir('lua')
subdir('src')

# A game that has Wits as a subproject gets the library alone.
if not meson.is_subproject()
  subdir('src/packaging')
  # On Windows a module links to the Lua that will load it.
  if has_system_lua or host_machine.system() != 'windows'
    subdir('src/module')
  endif
  subdir('src/tools')
  subdir('src/bindings/godot')
  subdir('src/bindings/dotnet')
  subdir('docs')
  subdir('examples')
  subdir('tests')
endif
