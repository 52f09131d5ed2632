wits_sources += files('world_defaults.c')
