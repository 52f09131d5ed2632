suites += {'places': {'sources': files('test_places.c')}}
