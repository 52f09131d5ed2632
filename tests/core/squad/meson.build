suites += {'squads': {'sources': files('test_squads.c')}}
