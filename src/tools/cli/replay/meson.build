cli_sources += files('questions.c', 'extract.c', 'replay.c')
