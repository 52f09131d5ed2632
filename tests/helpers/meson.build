test_include = include_directories('..')
test_support = static_library('test_support',
  files('folder.c', 'game.c', host_machine.system() == 'windows' ? 'system_windows.c' : 'system_posix.c'),
  include_directories: [test_include, private_include],
  dependencies: [wits_static_dep, cmocka_dep])
test_support_dep = declare_dependency(
  link_with: test_support,
  include_directories: [test_include, private_include],
  dependencies: [wits_static_dep, cmocka_dep])
