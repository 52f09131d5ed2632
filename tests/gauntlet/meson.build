gauntlet_sources = files('hosts.c', 'playground_host.c')
gauntlet_deps = [playground_dep]
gauntlet = executable('gauntlet', gauntlet_sources, include_directories: test_include, dependencies: gauntlet_deps)
# The same against the stock cast of 1.0.0.
executable('gauntlet_1_0', gauntlet_sources, frozen_stock, include_directories: [test_include, private_include],
  dependencies: gauntlet_deps, build_by_default: false)

benchmark('gauntlet', gauntlet, args: [files('report.lua'), 'seeds=3'], workdir: meson.project_source_root(),
  timeout: 1800)
