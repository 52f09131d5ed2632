# The record is of Linux on x86-64, and a sanitizer would add nothing to it.
if (host_machine.system() == 'linux' and host_machine.cpu_family() == 'x86_64' and get_option('b_sanitize') == 'none'
    and is_variable('host_env') and find_program('abidiff', required: false).found())
  test('abi', find_program('test_abi.sh'), args: [libwits.get_shared_lib(), get_variable('libwits_inspector', [])],
    protocol: 'tap', workdir: meson.project_source_root(), timeout: 300)
endif
