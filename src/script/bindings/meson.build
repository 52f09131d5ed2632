wits_sources += files('bind_barks.c')
wits_sources += files('bind_beliefs.c', 'bind_memories.c')
