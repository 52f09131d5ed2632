wits_sources += files('bind_barks.c')
