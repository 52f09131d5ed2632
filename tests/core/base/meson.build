suites += {'base': {'sources': files('test_base.c')}}
