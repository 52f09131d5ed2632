# The tools use the public API, like any game, and src/support. They include each other as "level/level.h".
tools_include = include_directories('.')

subdir('common')
subdir('level')
subdir('playground')
subdir('rewind')
subdir('inspector')
subdir('cli')
