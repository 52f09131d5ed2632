suites += {'base': {'sources': files('test_base.c')}}
suites += {'portable_math': {'sources': files('test_portable_math.c')}}
