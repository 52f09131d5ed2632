embed_stock = executable('embed_stock', 'embed_stock.c', native: true)

wits_sources += files(
  'aliases.c',
  'encoding.c',
  'snapshot.c',
  'walk.c',
  'watch.c',
)
wits_sources += custom_target('stock', output: 'stock.c', command: [embed_stock, '@OUTPUT@', stock_scripts])
