foreach topic : ['sight', 'hearing', 'awareness', 'reports', 'budgets', 'crowds']
  suites += {topic: {'sources': files('test_' + topic + '.c', 'yard.c')}}
endforeach
suites += {'perception': {'sources': files('test_perception.c')}}
