/* A monkey: a seeded game that does anything at any time. */
#include "record/monkey.h"

#include "helpers/testing.h"
#include "record/trace_hash.h"
#include "support/hash.h"

#include <stdio.h>

#define PICK(ape, list) (list)[roll(ape, sizeof(list) / sizeof *(list))]

static uint32_t roll(monkey *ape, size_t count)
{
    random_stream stream = {ape->mind.dice};
    uint32_t drawn = random_below(&stream, (uint32_t)count);
    ape->mind.dice = stream.state;
    return drawn;
}

/* ---- Arguments. Each is drawn in a statement of its own, since C does not order those of a call. ---- */

static double any_number(monkey *ape, double most)
{
    static const double absurd[] = {NAN, INFINITY, -INFINITY, -1, 0, 1e300, -1e300, 1e9, 1e-300, -0.0};
    return roll(ape, 25) == 0 ? PICK(ape, absurd) : most * roll(ape, 1000) / 1000;
}

static wits_vec3 any_point(monkey *ape)
{
    wits_vec3 point = {0};
    point.x = any_number(ape, 30);
    point.y = roll(ape, 30);
    point.z = roll(ape, 20) ? 0 : any_number(ape, 3);
    return point;
}

static wits_id any_id(monkey *ape)
{
    const wits_id absurd[] = {WITS_NONE,        UINT64_MAX, 1 << 20, ape->mind.memory, ape->mind.commands[0],
                              ape->mind.rays[0]};
    return roll(ape, 20) == 0 ? PICK(ape, absurd) : PICK(ape, ape->mind.objects);
}

static wits_value any_value(monkey *ape, const wits_table *table)
{
    static const char *const words[] = {"calm", "cross", "", "gl\xC3\xA4\x64"};
    switch (roll(ape, 8)) {
    case 0:
        return wits_boolean(roll(ape, 2));
    case 1:
        return wits_integer((int64_t)roll(ape, 8) - 2);
    case 2:
        return wits_number(any_number(ape, 5));
    case 3:
        return wits_string(PICK(ape, words));
    case 4:
        return wits_vector(any_point(ape));
    case 5:
        return wits_reference(any_id(ape));
    case 6:
        return wits_nested(table);
    default:
        return wits_nil();
    }
}

/* What one call may need. */
typedef struct arguments {
    wits_id id, other;
    wits_vec3 points[3];
    double number;
    bool flag;
    uint32_t choice;
    wits_table *table; /* may be NULL */
    wits_value value;
} arguments;

#define CHOSEN(given, list) (list)[(given)->choice % (sizeof(list) / sizeof *(list))]

static arguments draw_arguments(monkey *ape)
{
    arguments given = {0};
    given.id = any_id(ape);
    given.other = roll(ape, 2) ? any_id(ape) : WITS_NONE;
    for (int i = 0; i < 3; i++)
        given.points[i] = any_point(ape);
    given.number = any_number(ape, 1);
    given.flag = roll(ape, 4) != 0;
    given.choice = roll(ape, 1 << 20);
    given.table = roll(ape, 2) ? wits_table_create(ape->ai) : NULL;
    wits_table_set(given.table, "health", any_value(ape, NULL));
    given.value = any_value(ape, given.table);
    return given;
}

static const char *const characters[] = {"squad_soldier", "squad_soldier", "worker", "worker", "guard", "nobody"};
static const char *const teams[] = {"red", "red", "blue", "green", NULL};

/* ---- Calls ---- */

static void add_object(monkey *ape, const arguments *given, uint32_t slot)
{
    static const char *const kinds[] = {"box", "box", "cover", "cover", "weapon", "hiding_place"};
    wits_object_def def = wits_default_object_def();
    def.position = given->points[0];
    def.team = teams[given->choice / 7 % 5];
    def.props = given->table;
    def.key = given->choice * UINT64_C(0x9E3779B97F4A7C15);
    def.name = given->flag ? "somebody" : NULL;
    def.character = slot < 12 ? CHOSEN(given, characters) : NULL;
    def.kind = slot >= 16 ? CHOSEN(given, kinds) : NULL;
    def.radius = given->choice % 11 == 0 ? given->number : 0;
    if (wits_exists(ape->ai, ape->mind.objects[slot]))
        return;
    wits_id added = (slot < 12 ? wits_add_agent : slot < 16 ? wits_add_entity : wits_add_place)(ape->ai, &def);
    if (added)
        ape->mind.objects[slot] = added;
}

static void set_rooms(monkey *ape, const arguments *given)
{
    wits_portal portals[2] = {wits_default_portal(), wits_default_portal()};
    for (uint32_t i = 0; i < 2; i++) {
        portals[i].room_a = i + 1;
        portals[i].room_b = i + 2;
        portals[i].position = given->points[i];
        portals[i].openness = given->number;
    }
    wits_set_rooms(ape->ai, given->flag ? 3 : 0, portals, given->flag ? 2 : 0, sizeof *portals);
}

static void perceive(monkey *ape, const arguments *given, uint32_t which)
{
    static const char *const types[] = {"contact", "noise", "order", "danger", "dream"};
    wits_noise_def noise = wits_default_noise_def();
    wits_damage_def damage = wits_default_damage_def();
    wits_memory_def news = wits_default_memory_def();
    noise.kind = damage.kind = news.kind = given->flag ? "shot" : NULL;
    noise.position = news.position = given->points[0];
    noise.radius = 40 * given->number;
    noise.source = damage.source = news.about = given->other;
    noise.props = damage.props = news.props = given->table;
    damage.from = given->choice % 2 ? &given->points[0] : NULL;
    damage.amount = news.confidence = given->number;
    news.type = CHOSEN(given, types);
    if (which == 0)
        wits_noise(ape->ai, &noise);
    else if (which == 1)
        wits_damage(ape->ai, given->id, &damage);
    else
        wits_remember(ape->ai, given->id, &news, &ape->mind.memory);
}

static void direct(monkey *ape, const arguments *given, uint32_t which)
{
    static const wits_vec3 route[] = {{0, 0, 0}, {30, 0, 0}, {30, 30, 0}};
    static const double progress[] = {12, 25, 40};
    if (which == 0)
        wits_set_director(ape->ai, given->flag ? "eager" : NULL);
    else if (which == 1)
        wits_set_player(ape->ai, given->id, given->flag);
    else if (which == 2)
        wits_set_route(ape->ai, given->flag ? route : given->points, given->choice % 8 ? 3 : 0, sizeof *route);
    else if (which == 3)
        wits_set_spawn_points(ape->ai, given->choice % 4 ? NULL : "item", given->points, 3, sizeof *route,
                              given->flag ? NULL : progress, sizeof *progress);
    else
        wits_stress(ape->ai, given->id, "damage", 30 * given->number);
}

static void ask_why(monkey *ape, const arguments *given)
{
    wits_value value;
    wits_detection detection = wits_default_detection();
    ape->is_asking = true;
    wits_why(ape->ai, given->id);
    wits_table_release(wits_history(ape->ai, given->id));
    wits_table_release(wits_why_not(ape->ai, given->id, given->flag ? "take" : "shoot"));
    wits_table_release(wits_trace(ape->ai, given->id, given->flag ? "take.choose" : "go_to.cost"));
    wits_noise_def noise = wits_default_noise_def();
    noise.source = given->other;
    wits_table_release(wits_explain_sight(ape->ai, given->id, given->other));
    wits_table_release(wits_explain_hearing(ape->ai, given->id, given->flag ? given->other : WITS_NONE));
    wits_table_release(wits_explain_noise(ape->ai, given->id, &noise));
    wits_table_release(wits_prints(ape->ai, 0));
    wits_table_release(wits_describe(ape->ai, given->id));
    wits_table_release(wits_describe_squad(ape->ai, wits_squad_of(ape->ai, given->id)));
    wits_table_release(wits_describe_director(ape->ai));
    wits_get_fact(ape->ai, given->id, "lucky", &value);
    wits_get_shared_fact(ape->ai, CHOSEN(given, teams), "stock", &value);
    wits_get_detection(ape->ai, given->id, given->other, &detection);
    ape->is_asking = false;
}

static void reload(monkey *ape, const arguments *given)
{
    monkey_mind *mind = &ape->mind;
    mind->is_broken = !given->flag;
    mind->edition++;
    if (wits_reload(ape->ai) != WITS_OK)
        mind->edition--;
    mind->is_broken = false;
}

static void change_the_rare(monkey *ape, const arguments *given)
{
    static const char *const difficulties[] = {"easy", "hard", "silly"};
    wits_runtime *ai = ape->ai;
    uint32_t which = roll(ape, 24);
    if (which < 3)
        wits_remove(ai, given->id);
    else if (which < 6 && given->choice % 2)
        wits_pause(ai, given->id, !given->flag);
    else if (which < 6)
        wits_suspend(ai, given->id, !given->flag);
    else if (which < 8)
        wits_set_character(ai, given->id, CHOSEN(given, characters));
    else if (which < 11)
        wits_set_aspect(ai, given->id, (wits_aspect)(given->flag ? 0 : given->choice % 4));
    else if (which < 16)
        direct(ape, given, which - 11);
    else if (which == 16 && given->choice % 3 == 0)
        wits_clear_agent_relation(ai, given->id, given->other);
    else if (which == 21 && given->choice % 2 == 0)
        wits_set_agent_relation(ai, given->id, given->other, (wits_relation)(given->choice / 5 % 4));
    else if (which == 16)
        wits_set_relation(ai, "red", CHOSEN(given, teams), (wits_relation)(given->choice / 5 % 4));
    else if (which == 17)
        wits_set_difficulty(ai, CHOSEN(given, difficulties));
    else if (which == 18)
        set_rooms(ape, given);
    else if (which == 19)
        wits_report_error(ai, given->flag ? "game.c:1: a fault of the game's" : NULL);
    else if (which == 20)
        wits_reissue_commands(ai);
    else if (which == 21)
        wits_set_team(ai, given->id, CHOSEN(given, teams));
    else if (which == 22)
        wits_set_squad(ai, given->id, given->choice % 3);
    else if (given->choice % 4 == 0)
        reload(ape, given);
}

static void make_call(monkey *ape, const arguments *given)
{
    static const char *const facts[] = {"tool", "stock", "mood", "held", "armed", "loaded", "lucky", "none"};
    static const char *const vars[] = {"luck", "sight", "told"};
    static const char *const stances[] = {"stand", "crouch", "lounge"};
    wits_runtime *ai = ape->ai;
    uint32_t which = roll(ape, 32);
    if (which < 4)
        add_object(ape, given, roll(ape, MONKEY_OBJECTS));
    else if (which < 7)
        perceive(ape, given, which - 4);
    else if (which < 10)
        change_the_rare(ape, given);
    else if (which < 12 && given->choice % 5 == 0)
        wits_set_shared_fact(ai, CHOSEN(given, teams), given->flag ? "stock" : CHOSEN(given, facts), given->value);
    else if (which < 12)
        wits_set_fact(ai, given->id, CHOSEN(given, facts), given->flag ? wits_boolean(true) : given->value);
    else if (which == 12 && given->choice % 2 == 0)
        wits_set_tuning(ai, given->id, given->flag ? "haste" : "rest", given->value);
    else if (which == 12)
        wits_set_var(ai, given->id, CHOSEN(given, vars), given->value);
    else if (which == 13)
        wits_set_prop(ai, given->id, "health", given->value);
    else if (which == 14)
        wits_signal(ai, given->id, given->choice % 3 ? "bell" : "hold_post", given->choice % 3 ? given->table : NULL);
    else if (which == 15)
        wits_say(ai, given->id, "grumble", given->other, given->table);
    else if (which == 16 && given->choice % 5 == 0)
        wits_set_language(ai, given->flag ? "plain" : NULL);
    else if (which == 16)
        wits_hold_bark(ai, given->id, NULL, given->number);
    else if (which == 17)
        wits_mark_change(ai, given->id, given->flag ? "door_opened" : NULL, given->other);
    else if (which == 18)
        wits_forget(ai, given->id, given->flag ? ape->mind.memory : given->other);
    else if (which == 19)
        wits_set_stance(ai, given->id, CHOSEN(given, stances));
    else if (which == 20)
        wits_set_sample_points(ai, given->id, given->points, given->flag ? 0 : given->choice % 4, sizeof(wits_vec3));
    else if (which == 21)
        wits_set_visibility(ai, given->id, 2 * given->number);
    else if (which == 22)
        wits_set_off_screen(ai, given->id, !given->flag);
    else if (which == 23 && given->choice % 4 == 0)
        wits_set_think_rate(ai, given->id, 2 * given->number);
    else if (which == 23)
        wits_set_sense_rate(ai, given->id, 2 * given->number);
    else if (which == 24)
        wits_set_group(ai, given->id, given->flag ? 0 : given->choice % 3);
    else if (which == 25)
        wits_invalidate(ai, wits_vec(0, 0, -1), given->points[0]);
    else if (which == 26)
        wits_set_portal_openness(ai, given->choice % 4, given->number);
    else if (which == 27)
        wits_set_pose(ai, given->id, given->points[0], given->points[1]);
    else if (which == 28)
        wits_think(ai, given->id);
    else if (which == 29 && given->choice % 4 == 0 && ape->depth == 0)
        ask_why(ape, given);
    else if (which == 30 && ape->depth > 0)
        wits_tick(ai, given->number);
}

static void do_something(monkey *ape)
{
    arguments given = draw_arguments(ape);
    make_call(ape, &given);
    wits_table_release(given.table);
}

/* ---- Callbacks. While a question of why is being answered they roll nothing, so that asking changes nothing. ---- */

static void maybe_meddle(monkey *ape, uint32_t one_in)
{
    if (ape->is_asking || ape->depth > 1 || roll(ape, one_in) != 0)
        return;
    ape->depth++;
    do_something(ape);
    ape->depth--;
}

static uint64_t hash_of(wits_vec3 a, wits_vec3 b)
{
    return hash_mix(hash_point(hash_point(0, wits_vec(floor(a.x / 3), floor(a.y / 3), 0)),
                               wits_vec(floor(b.x / 3), floor(b.y / 3), 0)));
}

static void cast_rays(void *user, wits_ray *rays, size_t count, size_t stride)
{
    monkey *ape = user;
    for (size_t i = 0; i < count; i++) {
        wits_ray *ray = WITS_AT(wits_ray, rays, stride, i);
        if (roll(ape, 6) == 0)
            PICK(ape, ape->mind.rays) = ray->ticket;
        else
            ray->answer = hash_of(ray->from, ray->to) % 2 ? WITS_RAY_CLEAR : WITS_RAY_BLOCKED;
    }
    maybe_meddle(ape, 10);
}

static void find_path_costs(void *user, wits_path_query *queries, size_t count, size_t stride)
{
    monkey *ape = user;
    for (size_t i = 0; i < count; i++) {
        wits_path_query *query = WITS_AT(wits_path_query, queries, stride, i);
        uint64_t hash = hash_of(query->from, query->to);
        if (roll(ape, 4) == 0)
            PICK(ape, ape->mind.paths) = query->ticket;
        else
            query->cost = hash % 9 ? (double)(hash % 50) : INFINITY;
    }
    maybe_meddle(ape, 10);
}

static double light_at(void *user, wits_vec3 point)
{
    maybe_meddle(user, 100);
    return hash_of(point, point) % 16 ? (double)(hash_of(point, point) % 5) / 3 : NAN;
}

static uint32_t room_at(void *user, wits_vec3 point)
{
    maybe_meddle(user, 100);
    return point.x < 10 ? 1 : 2 + (point.x > 20);
}

static size_t find_steps(void *user, wits_id agent, wits_vec3 from, wits_vec3 *steps, size_t capacity)
{
    (void)user, (void)agent, (void)capacity;
    steps[0] = wits_vec(from.x + 1, from.y, 0);
    steps[1] = wits_vec(from.x - 1, from.y, 0);
    return 2;
}

static bool meddle(void *user, wits_id agent, const wits_value *args, size_t count, wits_value *result)
{
    (void)agent;
    maybe_meddle(user, 1);
    *result = args[count - 1];
    return roll(user, 5) != 0;
}

static bool weigh(void *user, wits_id agent, const wits_value *args, size_t count, wits_value *result)
{
    (void)user, (void)count;
    *result = wits_integer((int64_t)(hash_combine(agent, args[0].as.id) % 5));
    return true;
}

static void hear_log(void *user, wits_log_level level, const char *message)
{
    monkey *ape = user;
    (void)message;
    if (level == WITS_LOG_PRINT)
        maybe_meddle(ape, 2);
}

/* Into a buffer of zeros, unless that has been done. */
static const char *read_once(const char *path, char *text, size_t size)
{
    if (*text)
        return text;
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_true(fread(text, 1, size, file) < size);
    fclose(file);
    return text;
}

const char *every_kind_script(void)
{
    static char script[16384];
    return read_once(EVERY_KIND_PATH, script, sizeof script);
}

const char *monkey_script(int edition)
{
    static char script[8192];
    const size_t first_line = 32;
    read_once("tests/record/monkey.lua", script + first_line, sizeof script - first_line);
    char line[64];
    snprintf(line, sizeof line, "EDITION = %-22d", edition);
    return memcpy(script, line, first_line);
}

static bool read_scripts(void *user, const char *root, wits_add_script_fn add, void *scripts)
{
    const monkey *ape = user;
    const char *script = ape->mind.is_broken ? "if then" : ape->script ? ape->script : monkey_script(ape->mind.edition);
    (void)root;
    add(scripts, "monkey.lua", script, strlen(script));
    return true;
}

/* ---- Its life ---- */

static bool create_runtime(monkey *ape, uint64_t seed)
{
    wits_world world = {sizeof world, ape, cast_rays, find_path_costs, light_at, room_at, find_steps};
    wits_config config = wits_default_config();
    config.scripts = "ai";
    config.seed = seed;
    config.world = &world;
    config.user = ape;
    config.read_scripts = read_scripts;
    config.log = hear_log;
    config.allocate = ape->allocate;
    config.turn_based = ape->setting % 5 == 4;
    if (ape->setting % 2) {
        config.expansions_per_tick = 6;
        config.rays_per_tick = 6;
        config.paths_per_tick = config.script_rays_per_tick = 2;
    }
    ape->ai = wits_create(&config, &ape->error);
    return ape->ai && wits_register(ape->ai, "meddle", meddle, ape) == WITS_OK &&
           wits_register(ape->ai, "weigh", weigh, ape) == WITS_OK;
}

bool monkey_start_with(monkey *ape, uint64_t seed, wits_allocate_fn allocate, const char *script)
{
    *ape = (monkey){.mind = {.dice = hash_mix(seed), .trace = TRACE_START},
                    .setting = seed,
                    .script = script,
                    .allocate = allocate};
    return create_runtime(ape, seed);
}

bool monkey_start(monkey *ape, uint64_t seed, wits_allocate_fn allocate)
{
    return monkey_start_with(ape, seed, allocate, NULL);
}

bool monkey_copy(monkey *ape, const monkey *model, uint64_t seed)
{
    *ape =
        (monkey){.mind = model->mind, .setting = model->setting, .script = model->script, .allocate = model->allocate};
    return create_runtime(ape, seed);
}

void monkey_end(monkey *ape)
{
    assert_int_equal(wits_destroy(ape->ai), WITS_OK);
    ape->ai = NULL;
}

static void answer_something(monkey *ape)
{
    monkey_mind *mind = &ape->mind;
    arguments given = draw_arguments(ape);
    for (int i = 0; i < 16; i++) {
        wits_answer_ray(ape->ai, PICK(ape, mind->rays), given.choice >> i & 1);
        wits_answer_path(ape->ai, PICK(ape, mind->paths), 40 * given.number);
    }
    for (int i = 0; i < 6; i++)
        wits_finish_with(ape->ai, PICK(ape, mind->commands), given.flag || i > 0, i == 0 ? given.value : wits_nil());
    wits_table_release(given.table);
}

static void take_event(monkey *ape, const wits_event *event)
{
    monkey_mind *mind = &ape->mind;
    wits_table *described = wits_describe_event(ape->ai, event);
    mind->trace = trace_value(mind->trace, wits_nested(described));
    wits_table_release(described);
    mind->event_counts[event->type]++;
    if (ape->hear)
        ape->hear(ape->user, event);
    if (event->type == WITS_EVENT_SPAWN && roll(ape, 2))
        wits_finish_with(ape->ai, event->command, true, wits_reference(any_id(ape)));
    else if (event->command)
        PICK(ape, mind->commands) = event->command;
    if (event->type == WITS_EVENT_MOVE && roll(ape, 3))
        wits_set_pose(ape->ai, event->agent, event->position, wits_vec(0, 0, 0));
}

void monkey_step(monkey *ape)
{
    static const double odd_ticks[] = {0, 0, 0.5, 3, 3600, 3601, -1, NAN, INFINITY};
    monkey_mind *mind = &ape->mind;
    for (uint32_t slot = 0; !mind->has_begun && slot < MONKEY_OBJECTS; slot++) {
        arguments given = draw_arguments(ape);
        add_object(ape, &given, slot);
        given.flag = true;
        if (slot >= MONKEY_OBJECTS - 4)
            direct(ape, &given, slot % 4);
        wits_table_release(given.table);
    }
    mind->has_begun = true;
    for (uint32_t calls = roll(ape, 4); calls > 0; calls--)
        do_something(ape);
    answer_something(ape);
    wits_tick(ape->ai, roll(ape, 40) ? 0.05 : PICK(ape, odd_ticks));
    for (uint32_t thinks = ape->setting % 5 == 4 ? 4 : 0; thinks > 0; thinks--)
        wits_think(ape->ai, any_id(ape));
    for (const wits_event *event; roll(ape, 200) && (event = wits_next_event(ape->ai));)
        take_event(ape, event);
}
