suites += {'bark_core': {'sources': files('test_bark_core.c')}}
suites += {'cooldowns': {'sources': files('test_cooldowns.c')}}
