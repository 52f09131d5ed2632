gauntlet_deps = [playground_dep]
gauntlet_sources = files('hosts.c', 'playground_host.c')
gauntlet_options = []
if is_variable('depot_game_dep')
  gauntlet_deps = [declare_dependency(compile_args: '-DHAVE_DEPOT'), depot_game_dep, playground_dep]
  gauntlet_sources += files('depot_host.cpp')
  gauntlet_options = depot_options
endif
gauntlet = executable('gauntlet', gauntlet_sources, include_directories: test_include, dependencies: gauntlet_deps,
  override_options: gauntlet_options)
# The same against the stock cast of 1.0.0.
executable('gauntlet_1_0', frozen_stock, objects: gauntlet.extract_all_objects(recursive: false),
  include_directories: private_include, dependencies: gauntlet_deps, build_by_default: false)

foreach name : meson.can_run_host_binaries() ? ['judge', 'sample'] : []
  test('gauntlet_' + name, gauntlet, args: files('test_' + name + '.lua'), protocol: 'tap',
    workdir: meson.project_source_root(), timeout: 300)
endforeach
benchmark('gauntlet', gauntlet, args: [files('report.lua')], workdir: meson.project_source_root(),
  timeout: 1800)
