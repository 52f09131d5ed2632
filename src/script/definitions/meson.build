wits_sources += files(
  'define_actions.c',
  'define_barks.c',
  'define_characters.c',
  'define_facts.c',
  'define_goals.c',
  'define_perception.c',
  'define_places.c',
  'define_senses.c',
  'define_sets.c',
  'definitions.c',
  'locate.c',
  'reader.c',
)
