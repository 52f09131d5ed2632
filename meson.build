project('wits', 'c',
  version: '0.1.0',
  meson_version: '>=1.0.1',
  subproject_dir: 'src/deps',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=debugoptimized'])

cc = meson.get_compiler('c')

# Fused multiply-add rounds differently, so results would differ between processors.
add_project_arguments(cc.get_supported_arguments('-ffp-contract=off'), language: 'c')
add_project_arguments(
  cc.get_supported_arguments('-Wshadow', '-Wconversion', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla'),
  language: 'c')

# The pkg-config name of Lua 5.4 differs from system to system.
lua_dep = dependency('lua5.4', 'lua-5.4', 'lua54', 'lua', version: ['>=5.4', '<5.5'], include_type: 'system')
math_dep = cc.find_library('m', required: false)

subdir('lua')
subdir('src')

# A game that has Wits as a subproject gets the library alone.
if not meson.is_subproject()
  subdir('src/module')
  subdir('src/tools')
  subdir('examples')
  subdir('tests')
endif
