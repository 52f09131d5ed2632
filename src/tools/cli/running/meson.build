cli_sources += files(
  'canvas.c',
  'inquiry.c',
  'live.c',
  'pacing.c',
  'performance.c',
  'story.c',
  'summary.c',
  'view.c',
)
