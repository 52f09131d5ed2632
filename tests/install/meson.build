# A sanitizer's libraries would have to be passed on to everything that these build.
if get_option('b_sanitize') != 'none' or not is_variable('host_env') or not is_variable('wits_program')
  subdir_done()
endif

test('install', find_program('test_install.sh'),
  args: [meson.project_build_root(), get_option('prefix'), lua_program.full_path()],
  protocol: 'tap', depends: [libwits, source_bundles, host_module, wits_program, man_page, godot_addon, dotnet_generated,
    get_variable('libwits_inspector', [])],
  workdir: meson.project_source_root(), timeout: 300)

test('bundle', find_program('test_bundle.sh'), args: [source_bundles[0].full_path(), libwits.get_shared_lib().full_path()],
  protocol: 'tap', depends: [libwits, source_bundles], workdir: meson.project_source_root(), timeout: 1200, priority: 10)

# It builds Wits three times over, so it runs only when asked for, with `--suite packaging`.
test('packaging', find_program('test_packaging.sh'), suite: 'packaging',
  protocol: 'tap', workdir: meson.project_source_root(), timeout: 1800)
add_test_setup('quick', exclude_suites: 'packaging', is_default: true)

if has_private_lua
  test('love', find_program('test_love.sh'), args: libwits.get_shared_lib().full_path(), depends: libwits,
    protocol: 'tap', workdir: meson.project_source_root(), timeout: 300)
endif
