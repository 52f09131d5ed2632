if meson.is_cross_build()
  subdir_done()
endif

dotnet_run = find_program('run')
if get_option('b_sanitize') != 'none'
  test('csharp', find_program('sh'), protocol: 'tap',
    args: ['-c', 'echo "1..0 # SKIP .NET and Mono are not built with the sanitizer, and cannot load a library that is"'])
  subdir_done()
endif

# The example's twin in C.
skirmish_in_c = executable('skirmish', '../../install/game/trace.c', dependencies: [wits_dep, math_dep])
foreach runtime : ['dotnet', 'mono']
  test('csharp_' + runtime, dotnet_run, args: runtime, protocol: 'tap', env: {'WITS_BUILD': meson.project_build_root()},
    depends: [dotnet_generated, libwits, skirmish_in_c, get_variable('libwits_inspector', [])],
    workdir: meson.project_source_root(), timeout: 600)
endforeach
