wits_sources += files('callback_text.c', 'contract.c', 'survey.c', 'typos.c')
