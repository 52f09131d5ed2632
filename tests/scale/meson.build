suites += {'rates': {'sources': files('test_rates.c')}}
suites += {'reserve': {'sources': files('test_reserve.c')}}
suites += {'thrift': {'sources': files('test_thrift.c')}}
