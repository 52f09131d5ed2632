wits_sources += files('following.c', 'report.c', 'tracer.c', 'value_text.c')
