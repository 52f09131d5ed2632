cli_system = host_machine.system() == 'windows' ? 'windows' : 'posix'
cli_sources += files('terminal.c', 'workers_' + cli_system + '.c')
cli_dependencies += dependency('threads')
