suites += {'bark_core': {'sources': files('test_bark_core.c')}}
