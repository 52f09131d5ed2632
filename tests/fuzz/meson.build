if not level_reads_everything
  subdir_done()
endif

harness_sources = monkey_sources + files('../record/tampering.c', 'definitions.c', 'draft.c', 'fields.c', 'levels.c',
  'recordings.c', 'saves.c', 'sheets.c')
suites += {'fuzzing': {'sources': files('test_fuzzing.c') + harness_sources, 'dependencies': [level_dep]}}

# Only a build that is instrumented for libFuzzer links this; any other just keeps it compiling.
if '-fsanitize=fuzzer-no-link' in get_option('c_args')
  executable('fuzz', 'fuzz.c', harness_sources, link_args: '-fsanitize=fuzzer',
    dependencies: [level_dep, test_support_dep])
else
  static_library('fuzz', 'fuzz.c', dependencies: test_support_dep)
endif
