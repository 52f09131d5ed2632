suites += {'disk': {'sources': files('test_disk.c')}}
suites += {'utf8': {'sources': files('test_utf8.c')}}
