wits_sources += files(
  'journal.c',
  'pages.c',
  'sources.c',
)
