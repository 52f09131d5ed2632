if not jansson_dep.found()
  warning('The wits command needs jansson, and is left out.')
  cli_dep = disabler()
  subdir_done()
endif

cli_sources = files(
  'barks.c',
  'check.c',
  'command.c',
  'dispatch.c',
  'level.c',
  'narrator.c',
  'outputs.c',
  'print.c',
  'questions.c',
  'report.c',
  'run.c',
  'script_output.c',
  'scripts.c',
  'scripts_runtime.c', 'sense_questions.c',
  'show.c',
)
cli_dependencies = [common_dep, rewind_dep, jansson_dep]
cli_arguments = ['-DWITS_STOCK_FOLDER="@0@"'.format(get_option('prefix') / stock_folder)]

# Each folder adds to those three.
subdir('system')
subdir('planning')
subdir('running')
subdir('balance')
subdir('authoring')
subdir('play')
subdir('replay')

cli_library = static_library('cli', cli_sources, c_args: cli_arguments, dependencies: cli_dependencies)
cli_dep = declare_dependency(link_with: cli_library, compile_args: cli_arguments, dependencies: cli_dependencies)

wits_program = executable('wits', 'main.c', utf8_manifest, dependencies: cli_dep, install: true)
