# The generator runs on the build machine: on its own Lua, or else on the private one's source.
if meson.is_cross_build()
  build_lua_dep = dependency(lua_names[0], lua_names[1], lua_names[2], lua_names[3], version: ['>=5.4', '<5.5'],
    native: true, include_type: 'system', required: false, allow_fallback: false)
else
  build_lua_dep = has_system_lua ? lua_dep : dependency('', required: false)
endif
if not build_lua_dep.found()
  build_lua_dep = subproject('wits-lua').get_variable('build_machine_dep')
endif
run_lua = executable('run_lua', 'run_lua.c', dependencies: build_lua_dep, native: meson.is_cross_build())

generated = {}
foreach name : ['call_numbers.h', 'bodies.h', 'entries.c', 'replay_calls.c', 'host_methods.h', 'host_methods.c']
  generated += {name: custom_target(name, input: 'generate.lua', output: name, depfile: name + '.d',
    command: [run_lua, '@INPUT@', '@OUTPUT@', '@DEPFILE@'])}
endforeach
api_headers = [generated['call_numbers.h'], generated['bodies.h']]
wits_sources += api_headers + [generated['entries.c'], generated['replay_calls.c']]
