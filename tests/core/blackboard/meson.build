suites += {'blackboard': {'sources': files('test_blackboard.c')}}
