if not is_variable('inspector_static_dep')
  subdir_done()
endif

cli_sources += files('desktop.c', 'controls.c', 'play.c', 'overlay.c', 'session.c')
cli_dependencies += [inspector_static_dep, rewind_dep]
cli_arguments += '-DWITS_WITH_PLAY'
