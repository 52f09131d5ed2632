wits_sources += files(
  '../../runtime/drawing.c',
  'bodies.c',
  'drawing.c',
  'places.c',
  'plans.c',
  'senses.c',
  'shapes.c',
)
