wits_sources += files(
  '../../runtime/drawing.c',
  'bodies.c',
  'drawing.c',
  'ground.c',
  'intentions.c',
  'senses.c',
  'shapes.c',
)
