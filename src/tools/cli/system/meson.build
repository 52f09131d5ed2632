cli_system = host_machine.system() == 'windows' ? 'windows' : 'posix'
cli_sources += files('files_' + cli_system + '.c', 'terminal.c', 'workers_' + cli_system + '.c')
cli_dependencies += dependency('threads')
