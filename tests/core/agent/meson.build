suites += {'choosing': {'sources': files('test_choosing.c')}}
suites += {'acting': {'sources': files('test_acting.c')}}
suites += {'searching': {'sources': files('test_searching.c')}}
suites += {'why': {'sources': files('test_why.c')}}
suites += {'turns': {'sources': files('test_turns.c')}}
suites += {'tuning': {'sources': files('test_tuning.c')}}
