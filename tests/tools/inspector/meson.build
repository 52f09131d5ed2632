suites += {'drawing': {'sources': files('test_drawing.c')}}
