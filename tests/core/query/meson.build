suites += {'queries': {'sources': files('field.c', 'test_queries.c')}, 'query_oracle': {'sources': files('field.c', 'test_query_oracle.c')}}
