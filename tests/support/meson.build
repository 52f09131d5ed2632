suites += {'disk': {'sources': files('test_disk.c')}}
