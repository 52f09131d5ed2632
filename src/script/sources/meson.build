wits_sources += files(
  'aliases.c',
  'encoding.c',
  'sheets.c',
  'snapshot.c',
  'walk.c',
  'watch.c',
)
wits_sources += custom_target('stock', output: 'stock.c',
  command: [embed, '@OUTPUT@', 'wits_stock_files', 'wits', stock_scripts])
