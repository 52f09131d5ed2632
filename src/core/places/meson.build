wits_sources += files(
  'claims.c',
  'escape.c',
  'kinds.c',
  'lines.c',
  'marks.c',
  'paths.c',
  'pins.c',
  'places.c',
  'queries.c',
  'questions.c',
  'uses.c',
  'validity.c',
)
