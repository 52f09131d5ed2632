wits_sources += files('candidates.c', 'curves.c', 'explain.c', 'measures.c', 'query.c')
