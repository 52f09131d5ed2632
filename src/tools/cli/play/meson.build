if not is_variable('inspector_static_dep')
  subdir_done()
endif

cli_sources += files('desktop.c', 'hands.c', 'play.c', 'scenery.c', 'session.c')
cli_dependencies += [inspector_static_dep, rewind_dep]
cli_arguments += '-DWITS_WITH_PLAY'
