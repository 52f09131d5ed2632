suites += {'bark_core': {'sources': files('test_bark_core.c')}}
suites += {'cooldowns': {'sources': files('test_cooldowns.c')}}
suites += {'barks': {'sources': files('test_barks.c', 'bark_game.c')}}
suites += {'bark_turns': {'sources': files('test_bark_turns.c', 'bark_game.c')}}
suites += {'bark_wording': {'sources': files('test_wording.c')}}
