wits_sources += files('define_barks.c')
wits_sources += files('define_perception.c', 'define_senses.c')
