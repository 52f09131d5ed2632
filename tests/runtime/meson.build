suites += {'design': {'sources': files('test_design.c')}}
suites += {'reloading': {'sources': files('test_reloading.c')}}
suites += {'api': {'sources': files('test_api.c')}}
suites += {'lifecycle': {'sources': files('test_lifecycle.c')}}
suites += {'asking': {'sources': files('test_asking.c')}}
suites += {'cuts': {'sources': files('test_cuts.c')}}
suites += {'prints': {'sources': files('test_prints.c')}}
