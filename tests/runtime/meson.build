suites += {'design': {'sources': files('test_design.c')}}
suites += {'perception': {'sources': files('test_perception.c')}}
suites += {'barks': {'sources': files('test_barks.c', 'bark_game.c')}}
suites += {'bark_turns': {'sources': files('test_bark_turns.c', 'bark_game.c')}}
