# A sanitizer's libraries would have to be passed on to everything that the test builds.
if get_option('b_sanitize') == 'none' and is_variable('host_env') and is_variable('wits_program')
  test('install', find_program('test_install.sh'),
    args: [meson.project_build_root(), get_option('prefix'), lua_program.full_path()],
    protocol: 'tap', depends: [libwits, host_module, wits_program], workdir: meson.project_source_root(), timeout: 300)
endif
