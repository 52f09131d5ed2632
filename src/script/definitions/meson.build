wits_sources += files('define_barks.c')
