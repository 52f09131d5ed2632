suites += {'director': {'sources': files('test_director.c', 'directed.c')}}
