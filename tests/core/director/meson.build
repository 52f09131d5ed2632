suites += {'director': {'sources': files('test_director.c', 'directed.c')}}
suites += {'route': {'sources': files('test_route.c')}}
