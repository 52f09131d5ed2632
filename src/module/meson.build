host_sources = files(
  'arguments.c',
  'callbacks.c',
  'calls.c',
  'drawing.c',
  'grid.c',
  'module.c',
  'planning.c',
  'points.c',
  'recording.c',
  'replay.c',
  'runtime.c',
  'values.c',
) + [generated['host_methods.h'], generated['host_methods.c']]
host_exports = meson.current_source_dir() / 'exports.map'

# The module is built in a folder of its own, so that `require "wits.host"` finds it with this in LUA_CPATH.
host_cpath = meson.current_build_dir() / (host_machine.system() == 'windows' ? '?.dll' : '?.so')
subdir('wits')
