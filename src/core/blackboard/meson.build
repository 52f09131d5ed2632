wits_sources += files('blackboard.c')
