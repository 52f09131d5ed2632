suites += {'exchange': {'sources': files('test_exchange.c') + trace_sources, 'dependencies': [playground_dep]}}
if has_private_lua
  suites += {'numerals': {'sources': files('test_numerals.c')}}
  suites += {'private_lua': {'sources': files('test_private_lua.c', '../script/sandbox_fixture.c')}}
endif

# .ci/cross runs this itself, under an emulator.
if is_variable('wits_program') and not meson.is_cross_build() and host_machine.system() != 'windows'
  test('paths', find_program('test_paths.sh'), args: wits_program, protocol: 'tap', timeout: 300)
endif

# Few machines have a German locale, so one is made where that can be done.
locale_env = {'CMOCKA_MESSAGE_OUTPUT': 'TAP'}
made_locales = []
localedef = find_program('localedef', required: false)
if localedef.found() and not meson.is_cross_build() and import('fs').exists('/usr/share/i18n/locales/de_DE')
  made_locales = custom_target('german', output: 'de_DE.ISO-8859-1', build_by_default: true,
    command: [localedef, '-i', 'de_DE', '-f', 'ISO-8859-1', '@OUTPUT@'])
  locale_env += {'LOCPATH': meson.current_build_dir()}
endif
test('locale', executable('test_locale', 'test_locale.c', dependencies: test_support_dep),
  env: locale_env, depends: made_locales, workdir: meson.project_source_root())
