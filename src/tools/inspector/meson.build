inspector_needs = [
  dependency('libmicrohttpd', version: '>=0.9.71', required: false, include_type: 'system'),
  jansson_dep,
]
if not inspector_needs[0].found() or not inspector_needs[1].found()
  warning('The inspector needs libmicrohttpd and jansson, and is left out, with `wits play`.')
  subdir_done()
endif
if host_machine.system() == 'windows'
  inspector_needs += cc.find_library('ws2_32')
endif
inspector_needs += common_dep

subdir('page')

# <wits/inspector.h> is installed beside the other headers, and includes them as its neighbours.
inspector_include = [include_directories('.', '../../include/wits'), public_include]

inspector_library = static_library('inspector',
  files(
    'callbacks.c',
    'cells.c',
    'controls.c',
    'costs.c',
    'details.c',
    'entropy.c',
    'tracking.c',
    'frames.c',
    'inspector.c',
    'notices.c',
    'packet.c',
    'past.c',
    'routes.c',
    'server.c',
    'timeline.c',
  ),
  custom_target('page', output: 'page.c', command: [embed, '@OUTPUT@', 'page_files', 'page', page_files]),
  c_args: '-DWITS_INSPECTOR_EXPORTS',
  include_directories: [inspector_include, tools_include],
  dependencies: inspector_needs,
  gnu_symbol_visibility: 'hidden')

# Games get it as a shared library, which hides its own names. The command has it linked in.
libwits_inspector = shared_library('wits-inspector',
  link_whole: inspector_library,
  dependencies: inspector_needs + [wits_dep, math_dep],
  version: meson.project_version(),
  install: true)
install_headers('wits/inspector.h', subdir: 'wits')
import('pkgconfig').generate(
  name: 'wits-inspector',
  description: 'A page in the browser that shows what the agents of a game with Wits think',
  libraries: ['-L${libdir}', '-lwits-inspector'],
  requires: 'wits')

inspector_static_dep = declare_dependency(
  link_with: inspector_library,
  include_directories: [inspector_include, tools_include],
  dependencies: inspector_needs + [wits_static_dep])
