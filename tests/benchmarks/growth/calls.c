/* Every call of the runtime, in a battle. */
#include "benchmarks/growth/rows.h"

#include "helpers/folder.h"

#define EACH(expression) REPEAT(game->count, expression)
#define AGENT game->ai, game->agents[i]

/* A different name for each number. It lasts until the next call. */
static const char *name_of(uint32_t number)
{
    static char name[] = "n0000";
    for (int digit = 4; digit > 0; digit--, number /= 10)
        name[digit] = (char)('0' + number % 10);
    return name;
}

static void count_constants(void)
{
    wits_config config;
    wits_object_def object;
    wits_noise_def noise;
    wits_damage_def damage;
    wits_memory_def memory;
    wits_detection detection;
    wits_recorder_config recorder;
    wits_replay_config replay;
    wits_world world;
    wits_portal portal;
    wits_pen pen;
    wits_drawer drawer;
    ONCE_VOID(wits_init_config(&config, sizeof config));
    ONCE_VOID(wits_init_object_def(&object, sizeof object));
    ONCE_VOID(wits_init_noise_def(&noise, sizeof noise));
    ONCE_VOID(wits_init_damage_def(&damage, sizeof damage));
    ONCE_VOID(wits_init_memory_def(&memory, sizeof memory));
    ONCE_VOID(wits_init_detection(&detection, sizeof detection));
    ONCE_VOID(wits_init_recorder_config(&recorder, sizeof recorder));
    ONCE_VOID(wits_init_replay_config(&replay, sizeof replay));
    ONCE_VOID(wits_init_world(&world, sizeof world));
    ONCE_VOID(wits_init_portal(&portal, sizeof portal));
    ONCE_VOID(wits_init_pen(&pen, sizeof pen));
    ONCE_VOID(wits_init_drawer(&drawer, sizeof drawer));
    ONCE(wits_version());
    ONCE(wits_event_name(WITS_EVENT_MOVE));
}

static void count_tables(crowd_game *game)
{
    wits_table *table = NULL;
    ONCE(table = wits_table_create(game->ai));
    EACH(!wits_table_put(table, wits_integer(i + 1), wits_number(i)));
    EACH(!wits_table_set(table, name_of(i), wits_number(i)));
    EACH(wits_table_count(table));
    EACH(wits_table_length(table));
    EACH(wits_table_key(table, i).type);
    EACH(wits_table_value(table, i).type);
    EACH(wits_table_find(table, wits_integer(i + 1)).type);
    EACH(wits_table_get(table, name_of(i)).type);
    ONCE_VOID(wits_table_release(table));
}

static void draw_line(void *user, const wits_pen *pen, wits_vec3 from, wits_vec3 to)
{
    (void)user, (void)pen, (void)from, (void)to;
}

static uint64_t read_clock(void *user)
{
    (void)user;
    return 0;
}

/* Those that take thousands of instructions are asked of one agent in ten. */
static void count_questions(crowd_game *game)
{
    wits_runtime *ai = game->ai;
    wits_value value;
    wits_detection detection = wits_default_detection();
    wits_drawer drawer = wits_default_drawer();
    drawer.line = draw_line;
    drawer.selected = game->agents[0];
    EACH(wits_exists(AGENT));
    EACH(!wits_key(AGENT));
    EACH(!wits_get_fact(AGENT, "armed", &value));
    EACH(!wits_get_var(AGENT, "mood", &value));
    EACH(!wits_get_detection(AGENT, game->agents[0], &detection));
    EACH(wits_sight_strength(AGENT, game->positions[0], 1) >= 0);
    EACH(wits_label(AGENT, wits_reference(game->agents[i])));
    EACH(wits_squad_of(AGENT));
    EACH(wits_intensity(AGENT) >= 0);
    EACH(wits_progress(AGENT) >= 0);
    REPEAT(game->count / 10, wits_why(AGENT));
    REPEAT(game->count / 10, released(wits_why_not(AGENT, "reload")));
    REPEAT(game->count / 10, released(wits_trace(AGENT, "go_to.check")));
    wits_noise_def noise = wits_default_noise_def();
    REPEAT(game->count / 10, released(wits_explain_sight(AGENT, game->agents[i + 1])));
    REPEAT(game->count / 10, released(wits_explain_hearing(AGENT, WITS_NONE)));
    REPEAT(game->count / 10, released(wits_explain_noise(AGENT, &noise)));
    REPEAT(game->count / 10, released(wits_history(AGENT)));
    REPEAT(game->count / 10, released(wits_describe(AGENT)));
    REPEAT(game->count / 10, released(wits_describe_squad(ai, wits_squad_of(AGENT))));
    ONCE(released(wits_list_objects(ai)));
    ONCE(released(wits_list_squads(ai)));
    ONCE(released(wits_describe_director(ai)));
    ONCE(released(wits_statistics(ai)));
    ONCE(released(wits_errors(ai)));
    ONCE(released(wits_prints(ai, 0)));
    ONCE(!wits_set_clock(ai, read_clock, NULL));
    ONCE(released(wits_take_profile(ai)));
    wits_set_clock(ai, NULL, NULL);
    ONCE(!wits_draw(ai, &drawer));
    ONCE(wits_time(ai) > 0);
    ONCE(wits_script_text(ai, "wits/tactics.lua"));
    ONCE(wits_last_error(ai));
    ONCE_VOID(wits_last_status(ai));
}

static void count_problems(crowd_game *game)
{
    wits_problem *problem = NULL;
    ONCE(problem = wits_problem_create(game->ai, game->agents[0]));
    ONCE(!wits_problem_assume(problem, "armed", wits_boolean(true)));
    ONCE(!wits_problem_want(problem, "armed", WITS_EQUAL, wits_boolean(true)));
    ONCE(!wits_problem_want_goal(problem, "kill_enemy"));
    ONCE(wits_problem_solve(problem, 0));
    ONCE_VOID(wits_problem_step(problem, 0));
    ONCE(released(wits_problem_explain(problem, 0)));
    ONCE(released(wits_problem_why_not(problem, "reload", 0)));
    ONCE_VOID(wits_problem_destroy(problem));
}

static void count_saving(crowd_game *game)
{
    wits_runtime *ai = game->ai;
    const void *bytes = NULL;
    size_t length = 0;
    scratch_folder folder;
    folder_create(&folder);
    ONCE(!wits_save(ai, &bytes, &length));
    ONCE(!wits_load(ai, bytes, length));
    ONCE(!wits_save_file(ai, folder_path(&folder, "save")));
    ONCE(!wits_load_file(ai, folder_path(&folder, "save")));
    ONCE(released(wits_load_report(ai)));
    ONCE(!wits_reissue_commands(ai));
    ONCE(!wits_reload_if_changed(ai));
    ONCE(!wits_reload(ai));
    folder_delete(&folder);
}

static void count_recording(crowd_game *game)
{
    /* Large at both scales, since memcpy counts far fewer instructions for each byte of a small block. */
    static char picture[MOST_AGENTS][1024];
    wits_recorder_config recording = wits_default_recorder_config();
    wits_replay_config replaying = wits_default_replay_config();
    wits_recorder *recorder = NULL;
    wits_replay *replay = NULL;
    const void *bytes;
    size_t length;
    ONCE(!wits_attach(game->ai, "level", picture, game->count * sizeof *picture));
    ONCE(recorder = wits_record(game->ai, &recording));
    for (int tick = 0; tick < THINK_TICKS; tick++)
        crowd_tick(game, 0);
    ONCE(released(wits_recorder_snapshots(recorder)));
    ONCE(!wits_recorder_excerpt(recorder, 0, &replaying.bytes, &replaying.length));
    ONCE(!wits_recorder_bytes(recorder, &replaying.bytes, &replaying.length));
    ONCE(replay = wits_replay_open(&replaying, NULL));
    ONCE(!wits_recorder_stop(recorder));
    REPEAT(THINK_TICKS, wits_replay_step(replay));
    ONCE_VOID(wits_replay_next_event(replay));
    ONCE(wits_replay_state(replay) == WITS_REPLAY_FAITHFUL);
    ONCE(wits_replay_runtime(replay));
    ONCE(wits_replay_time(replay) > 0);
    ONCE(wits_replay_attachment(replay, "level", &bytes, &length));
    ONCE(released(wits_replay_describe(replay)));
    ONCE(released(wits_replay_trace(replay, WITS_NONE, "go_to.check", 0, INFINITY)));
    ONCE(!wits_replay_seek(replay, 0));
    ONCE_VOID(wits_replay_close(replay));
}

static void count_settings(crowd_game *game)
{
    const wits_vec3 *at = game->positions;
    wits_noise_def noise = wits_default_noise_def();
    wits_damage_def damage = wits_default_damage_def();
    wits_memory_def memory = wits_default_memory_def();
    memory.type = "order";
    EACH(!wits_set_pose(AGENT, at[i], at[0]));
    ONCE(!wits_set_poses(game->ai, game->agents, game->count, sizeof(wits_id), at, sizeof *at, NULL, 0));
    EACH(!wits_set_prop(AGENT, "health", wits_number(i)));
    EACH(!wits_set_fact(AGENT, "armed", wits_boolean(false)));
    EACH(!wits_set_var(AGENT, "mood", wits_number(i)));
    EACH(!wits_set_tuning(AGENT, "shooting_range", wits_number(i)));
    EACH(!wits_get_tuning(AGENT, "shooting_range", &(wits_value){0}));
    EACH(!wits_set_think_rate(AGENT, 2));
    EACH(!wits_set_sense_rate(AGENT, 2));
    EACH(!wits_set_stance(AGENT, "crouch"));
    EACH(!wits_set_sample_points(AGENT, at, 3, sizeof *at));
    EACH(!wits_set_visibility(AGENT, 0.5));
    EACH(!wits_set_off_screen(AGENT, true));
    EACH(!wits_signal(AGENT, "marker", NULL));
    EACH(!wits_say(AGENT, "saw_enemy", WITS_NONE, NULL));
    EACH(!wits_noise(game->ai, &noise));
    EACH(!wits_damage(AGENT, &damage));
    EACH(!wits_remember(AGENT, &memory, NULL));
    EACH(!wits_stress(AGENT, "kill", 1));
    EACH(!wits_forget(AGENT, WITS_NONE));
    EACH(!wits_set_relation(game->ai, "red", name_of(i), WITS_NEUTRAL));
    EACH(!wits_set_agent_relation(AGENT, game->agents[i == 0], WITS_HOSTILE));
    EACH(!wits_clear_agent_relation(AGENT, game->agents[i == 0]));
    EACH(!wits_set_squad(AGENT, 1 + i / 4));
    EACH(!wits_set_group(AGENT, 1 + i / 4));
    EACH(!wits_set_team(AGENT, "green"));
    EACH(!wits_set_character(AGENT, "soldier"));
    EACH(!wits_set_aspect(AGENT, WITS_ASPECT_BODY));
    EACH(!wits_pause(AGENT, true));
    EACH(!wits_suspend(AGENT, true));
    ONCE(!wits_set_difficulty(game->ai, "hard"));
    ONCE(!wits_set_language(game->ai, NULL));
    ONCE(!wits_language(game->ai));
}

static bool do_nothing(void *user, wits_id agent, const wits_value *args, size_t count, wits_value *result)
{
    (void)user, (void)agent, (void)args, (void)count, (void)result;
    return true;
}

static void count_level(crowd_game *game)
{
    static wits_portal doors[MOST_AGENTS];
    static wits_vec3 route[MOST_AGENTS];
    wits_runtime *ai = game->ai;
    for (uint32_t i = 0; i < game->count; i++) {
        doors[i] = (wits_portal){sizeof *doors, 1 + i, 2 + i, game->positions[i], 1, 1};
        route[i] = wits_vec(i * 1.32, i % 2, 0);
    }
    ONCE(!wits_invalidate(ai, wits_vec(0, 0, 0), wits_vec(5, 5, 5)));
    ONCE(!wits_set_rooms(ai, game->count + 1, doors, game->count, sizeof *doors));
    EACH(!wits_set_portal_openness(ai, 1 + i, 0));
    ONCE(!wits_set_route(ai, route, game->count, sizeof *route));
    ONCE(!wits_set_spawn_points(ai, NULL, game->positions, game->count, sizeof(wits_vec3), NULL, 0));
    ONCE(!wits_set_player(ai, game->agents[1], true));
    ONCE(!wits_set_director(ai, "standard"));
    REPEAT(game->count / 10, !wits_register(ai, name_of(i), do_nothing, NULL));
    EACH((wits_report_error(ai, "a fault of the game's"), true));
}

/* Each agent is replaced in turn, as they are in play. */
static void count_membership(crowd_game *game)
{
    static wits_id things[MOST_AGENTS];
    wits_object_def def = wits_default_object_def();
    def.character = "soldier";
    def.kind = "cover";
    EACH(!wits_remove(AGENT));
    EACH((def.position = game->positions[i], game->agents[i] = wits_add_agent(game->ai, &def)));
    def.character = NULL;
    EACH((def.position = game->positions[i], things[i] = wits_add_entity(game->ai, &def)));
    EACH((def.position = game->positions[i], wits_add_place(game->ai, &def)));
    EACH(!wits_mark_change(game->ai, things[i], "moved", WITS_NONE));
}

static void play_calls(uint32_t scale)
{
    crowd_game *game = battle_begin();
    crowd_load(game);
    battle_fill(game, scale);
    for (int tick = 0; tick < 40; tick++)
        crowd_tick(game, 2 * scale);
    count_constants();
    count_tables(game);
    count_questions(game);
    count_problems(game);
    count_recording(game);
    /* Each gives all the waiting barks their turn. */
    REPEAT(10, !wits_think(AGENT));
    count_saving(game);
    count_level(game);
    count_settings(game);
    count_membership(game);
    ONCE(!wits_destroy(game->ai));
    game->ai = NULL;
    crowd_end(game);
}

/* ---- Answers: every agent has a command, a line, a ray and a path cost waiting. ---- */

typedef struct tickets {
    ARRAY(wits_id) rays, paths;
} tickets;

static void put_off_rays(void *user, wits_ray *rays, size_t count, size_t stride)
{
    for (size_t i = 0; i < count; i++)
        require(array_push(NULL, &((tickets *)user)->rays, WITS_AT(wits_ray, rays, stride, i)->ticket), "memory");
}

static void put_off_paths(void *user, wits_path_query *queries, size_t count, size_t stride)
{
    for (size_t i = 0; i < count; i++)
        require(array_push(NULL, &((tickets *)user)->paths, WITS_AT(wits_path_query, queries, stride, i)->ticket),
                "memory");
}

static void play_answers(uint32_t scale)
{
    static const wits_event *events[16 * MOST_AGENTS];
    tickets waiting = {0};
    const wits_world world = {
        .size = sizeof world, .user = &waiting, .cast_rays = put_off_rays, .find_path_costs = put_off_paths};
    crowd_game *game = crowd_begin("wits.facts { done = false, stock = wits.shared(wits.int(0, 9)) }\n"
                                   "wits.goal 'finish' { wants = { done = true } }\n"
                                   "wits.barks 'talk' { { on = 'hello', say = 'Hello.' } }\n"
                                   "wits.action 'work' { effects = { done = true }, run = function(agent)\n"
                                   "  agent:path_cost(agent.position + wits.vector(1, 0, 0))\n"
                                   "  agent:say 'hello' agent:animate 'work'\n"
                                   "end }\n"
                                   "wits.character 'worker' { goals = 'finish', actions = 'work', barks = 'talk' }");
    game->config.world = &world;
    game->config.paths_per_tick = MOST_AGENTS;
    crowd_load(game);
    wits_object_def enemy = wits_default_object_def();
    enemy.team = "blue";
    for (uint32_t i = 0; i < USUAL_AGENTS * scale; i++) {
        crowd_add(game, "worker", "red", wits_vec(i * 200.0, 0, 0));
        enemy.position = wits_vec(i * 200.0 + 3, 0, 0);
        wits_set_pose(AGENT, game->positions[i], wits_vec(1, 0, 0));
        wits_add_entity(game->ai, &enemy);
    }
    require(!wits_tick(game->ai, 0), "a tick");
    REPEAT(16 * game->count, (events[i] = wits_next_event(game->ai), true));
    for (size_t i = 0; events[i]; i++)
        if (events[i]->type == WITS_EVENT_ANIMATE)
            require(array_push(NULL, &game->commands, events[i]->command), "memory");
    require(game->commands.count == game->count && waiting.rays.count >= game->count &&
                waiting.paths.count >= game->count,
            "something waiting for each agent");
    EACH(released(wits_describe_event(game->ai, events[i])));
    ONCE(!wits_set_shared_fact(game->ai, "red", "stock", wits_integer(5)));
    EACH(!wits_get_shared_fact(game->ai, "red", "stock", &(wits_value){0}));
    EACH(!wits_answer_ray(game->ai, waiting.rays.items[i], true));
    EACH(!wits_answer_path(game->ai, waiting.paths.items[i], 1));
    REPEAT(game->count / 2, !wits_finish(game->ai, game->commands.items[2 * (size_t)i], true));
    REPEAT(game->count / 2, !wits_finish_with(game->ai, game->commands.items[2 * (size_t)i + 1], true, wits_number(1)));
    EACH(!wits_hold_bark(AGENT, NULL, 5));
    EACH(!wits_finish_bark(AGENT, NULL));
    array_free(NULL, &waiting.rays);
    array_free(NULL, &waiting.paths);
    crowd_end(game);
}

const growth_scene call_scenes[] = {
    {"calls", play_calls}, {"answers", play_answers}, {"grid", play_grid_calls}, {NULL, NULL}};
