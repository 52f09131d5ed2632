# The man page is made from the command's own help, so it takes a machine that can run the command.
man_page = []
shell = find_program('sh', native: true, required: false)
if is_variable('wits_program') and shell.found() and not meson.is_cross_build() and host_machine.system() != 'windows'
  man_page = custom_target('man_page', output: 'wits.1', input: ['man_page.sh', 'wits.1.in'],
    command: [shell, '@INPUT@', wits_program], capture: true, install: true, install_dir: get_option('mandir') / 'man1')
endif
