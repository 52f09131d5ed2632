jansson_dep = dependency('jansson', version: '>=2.11', required: false, include_type: 'system')
if not jansson_dep.found()
  warning('The wits command needs jansson, and is left out.')
  cli_dep = disabler()
  subdir_done()
endif

cli_library = static_library('cli',
  files(
    'command.c',
    'commands.c',
    'json.c',
    'level.c',
    'scripts.c',
  ),
  dependencies: [playground_dep, jansson_dep])
cli_dep = declare_dependency(link_with: cli_library, dependencies: [playground_dep, jansson_dep])

wits_program = executable('wits', 'main.c', dependencies: cli_dep, build_by_default: false)
