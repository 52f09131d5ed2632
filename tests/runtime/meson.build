suites += {'design': {'sources': files('test_design.c')}}
suites += {'barks': {'sources': files('test_barks.c')}}
