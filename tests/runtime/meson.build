suites += {'design': {'sources': files('test_design.c')}}
