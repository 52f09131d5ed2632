# The basics that the library and the tools share. They use only the C library, and are never exported.
support_sources = files(
  'arena.c',
  'array.c',
  'assertions.c',
  'clock.c',
  'csv.c',
  'disk.c',
  'disk_none.c',
  'disk_posix.c',
  'disk_windows.c',
  'format.c',
  'heap.c',
  'map.c',
  'portable_math.c',
  'spelling.c',
  'strings.c',
  'text.c',
  'utf8.c',
)
wits_sources += support_sources

# With this folder on its include path, <string.h> would find the wrong strings.h.
embed = executable('embed', 'embed.c', native: true, implicit_include_directories: false)

# The tools' own copy, since a shared libwits hides these.
support_library = static_library('support', support_sources, include_directories: [public_include, private_include],
  gnu_symbol_visibility: 'hidden', build_by_default: false)
support_dep = declare_dependency(link_with: support_library, include_directories: [public_include, private_include],
  dependencies: math_dep)
