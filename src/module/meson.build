host_sources = files(
  'agents.c',
  'arguments.c',
  'callbacks.c',
  'calls.c',
  'director.c',
  'drawing.c',
  'explain.c',
  'grid.c',
  'grid_queries.c',
  'module.c',
  'objects.c',
  'perception.c',
  'planning.c',
  'points.c',
  'profile.c',
  'recording.c',
  'records.c',
  'replay.c',
  'runtime.c',
  'saving.c',
  'values.c',
)
host_exports = meson.current_source_dir() / 'exports.map'

# The module is built in a folder of its own, so that `require "wits.host"` finds it with this in LUA_CPATH.
host_cpath = meson.current_build_dir() / (host_machine.system() == 'windows' ? '?.dll' : '?.so')
subdir('wits')
