cli_sources += files('asking.c', 'extract.c', 'replay.c', 'telling.c')
