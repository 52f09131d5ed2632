wits_sources += files('world_defaults.c')
wits_sources += files('perception.c', 'perception_defaults.c')
