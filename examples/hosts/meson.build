# Games that embed Wits. Each is built if what it needs is there, and none is installed.
minimal_host = executable('minimal', 'minimal/minimal.c', dependencies: [wits_dep, math_dep])

# The heist's rules need no SDL, so the tests play them without a window.
heist_rules = files('sdl/bodies.c', 'sdl/game.c', 'sdl/guards.c', 'sdl/level.c', 'sdl/snapshot.c')
sdl_deps = [
  dependency('sdl2', method: 'pkg-config', required: false, include_type: 'system'),
  dependency('SDL2_gfx', method: 'pkg-config', required: false, include_type: 'system'),
]
if sdl_deps[0].found() and sdl_deps[1].found()
  if is_variable('libwits_inspector')
    sdl_deps += declare_dependency(link_with: libwits_inspector, include_directories: inspector_include,
      compile_args: '-DHAVE_INSPECTOR')
  endif
  heist_host = executable('heist', heist_rules, 'sdl/main.c', 'sdl/overlay.c', 'sdl/scene.c',
    dependencies: [wits_dep, math_dep] + sdl_deps)
endif

# Debian's Recast has no pkg-config file, and keeps its headers in a folder of their own.
recast_deps = [cc.find_library('Recast', required: false), cc.find_library('Detour', required: false)]
recast_headers = ''
foreach folder : ['/usr/include/recastnavigation', '/usr/local/include/recastnavigation']
  if import('fs').is_file(folder / 'Recast.h')
    recast_headers = folder
  endif
endforeach
if (recast_deps[0].found() and recast_deps[1].found() and recast_headers != ''
    and add_languages('cpp', native: false, required: false))
  depot_options = ['cpp_std=c++17']
  recast_deps += declare_dependency(include_directories: include_directories(recast_headers, is_system: true))
  # The game without Wits linked in, so that the tests can give it another stock cast.
  depot_game_dep = declare_dependency(
    link_with: static_library('depot',
      'recast/battle.cpp', 'recast/level.cpp', 'recast/navigation.cpp', 'recast/pack.cpp', 'recast/queries.cpp',
      'recast/soldier.cpp',
      dependencies: [wits_dep.partial_dependency(compile_args: true, includes: true, sources: true)] + recast_deps,
      override_options: depot_options),
    include_directories: include_directories('.'),
    dependencies: recast_deps)
  depot_dep = declare_dependency(dependencies: [depot_game_dep, wits_dep])
  depot_host = executable('depot', 'recast/main.cpp', dependencies: depot_dep, override_options: depot_options)
endif
