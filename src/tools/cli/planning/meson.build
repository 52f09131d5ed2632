cli_sources += files('plan.c', 'plan_cases.c', 'plan_scene.c')
