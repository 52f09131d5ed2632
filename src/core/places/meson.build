wits_sources += files(
  'claims.c',
  'paths.c',
  'places.c',
)
