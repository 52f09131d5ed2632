wits_sources += files('systems.c')
