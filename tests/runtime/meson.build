suites += {'design': {'sources': files('test_design.c')}}
suites += {'barks': {'sources': files('test_barks.c')}}
suites += {'perception': {'sources': files('test_perception.c')}}
