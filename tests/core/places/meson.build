suites += {'places': {'sources': files('test_places.c')}}
suites += {'world_queries': {'sources': files('test_world_queries.c')}}
