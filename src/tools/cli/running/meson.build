cli_sources += files(
  'canvas.c',
  'questions.c',
  'live.c',
  'director_story.c',
  'session.c',
  'story.c',
  'summary.c',
  'view.c',
)
