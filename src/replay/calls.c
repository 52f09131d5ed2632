/* Making a recorded call again. The order of each one's arguments here is part of the format. */
#include "replay/calls.h"

#include "runtime/runtime.h"

typedef struct arguments {
    const wits_value *items;
    uint32_t count;
} arguments;

static wits_value value_at(arguments given, uint32_t index)
{
    return index < given.count ? given.items[index] : wits_nil();
}

/* An id, or any other 64 bits. */
static wits_id id_at(arguments given, uint32_t index)
{
    return value_at(given, index).type == WITS_ID ? given.items[index].as.id : WITS_NONE;
}

static uint32_t count_at(arguments given, uint32_t index)
{
    return value_at(given, index).type == WITS_INTEGER ? (uint32_t)given.items[index].as.integer : 0;
}

static double number_at(arguments given, uint32_t index)
{
    return wits_to_number(value_at(given, index), 0);
}

static bool flag_at(arguments given, uint32_t index)
{
    return value_is_true(value_at(given, index));
}

static const char *name_at(arguments given, uint32_t index)
{
    return wits_to_string(value_at(given, index), NULL);
}

static wits_vec3 point_at(arguments given, uint32_t index)
{
    return value_at(given, index).type == WITS_VECTOR ? given.items[index].as.vector : wits_vec(0, 0, 0);
}

static const wits_table *table_at(arguments given, uint32_t index)
{
    return wits_to_table(value_at(given, index));
}

/* It is never called: the replay stands in front of it. */
static bool recorded_function(void *user, wits_id agent, const wits_value *args, size_t count, wits_value *result)
{
    (void)user, (void)agent, (void)args, (void)count, (void)result;
    return false;
}

static void add(wits_runtime *runtime, arguments given)
{
    wits_object_def def = wits_default_object_def();
    def.character = name_at(given, 1);
    def.kind = name_at(given, 2);
    def.name = name_at(given, 3);
    def.team = name_at(given, 4);
    def.position = point_at(given, 5);
    def.facing = point_at(given, 6);
    def.radius = number_at(given, 7);
    def.props = table_at(given, 8);
    def.key = id_at(given, 9);
    if (count_at(given, 0) == OBJECT_AGENT)
        wits_add_agent(runtime, &def);
    else if (count_at(given, 0) == OBJECT_ENTITY)
        wits_add_entity(runtime, &def);
    else
        wits_add_place(runtime, &def);
}

static void noise(wits_runtime *runtime, arguments given)
{
    wits_noise_def def = wits_default_noise_def();
    def.kind = name_at(given, 0);
    def.position = point_at(given, 1);
    def.radius = number_at(given, 2);
    def.priority = number_at(given, 3);
    def.source = id_at(given, 4);
    def.props = table_at(given, 5);
    wits_noise(runtime, &def);
}

static void damage(wits_runtime *runtime, arguments given)
{
    wits_damage_def def = wits_default_damage_def();
    wits_vec3 from = point_at(given, 4);
    def.kind = name_at(given, 1);
    def.amount = number_at(given, 2);
    def.source = id_at(given, 3);
    def.from = flag_at(given, 4) ? &from : NULL;
    def.props = table_at(given, 5);
    wits_damage(runtime, id_at(given, 0), &def);
}

static void remember(wits_runtime *runtime, arguments given)
{
    wits_memory_def def = wits_default_memory_def();
    def.type = name_at(given, 1);
    def.kind = name_at(given, 2);
    def.about = id_at(given, 3);
    def.source = id_at(given, 4);
    def.position = point_at(given, 5);
    def.confidence = number_at(given, 6);
    def.strength = number_at(given, 7);
    def.priority = number_at(given, 8);
    def.lasts = number_at(given, 9);
    def.props = table_at(given, 10);
    wits_remember(runtime, id_at(given, 0), &def, NULL);
}

static void set_rooms(wits_runtime *runtime, arguments given)
{
    ARRAY(wits_portal) portals = {0};
    bool fits = true;
    for (uint32_t at = 1; fits && at < given.count; at += 5) {
        wits_portal portal = {sizeof portal,           count_at(given, at),      count_at(given, at + 1),
                              point_at(given, at + 2), number_at(given, at + 3), number_at(given, at + 4)};
        fits = array_push(&runtime->memory, &portals, portal);
    }
    if (fits)
        wits_set_rooms(runtime, count_at(given, 0), portals.items, portals.count, sizeof *portals.items);
    array_free(&runtime->memory, &portals);
}

/* The points are read where they lie: every `every`th argument from the second on. */
static void set_points(wits_runtime *runtime, call_type type, arguments given)
{
    uint32_t every = type == CALL_SET_SAMPLE_POINTS ? 1 : 2;
    size_t count = given.count > 0 ? (given.count - 1) / every : 0;
    size_t stride = every * sizeof(wits_value);
    const wits_vec3 *points = count > 0 ? &given.items[1].as.vector : NULL;
    const double *progress = value_at(given, 2).type == WITS_NUMBER ? &given.items[2].as.number : NULL;
    if (type == CALL_SET_SAMPLE_POINTS)
        wits_set_sample_points(runtime, id_at(given, 0), points, count, stride);
    else if (type == CALL_SET_ROUTE)
        wits_set_route(runtime, points, count, stride);
    else
        wits_set_spawn_points(runtime, name_at(given, 0), points, count, stride, progress, stride);
}

static void tell_of_the_world(wits_runtime *runtime, call_type type, arguments given)
{
    switch (type) {
    case CALL_ADD:
        add(runtime, given);
        break;
    case CALL_SET_RELATION:
        wits_set_relation(runtime, name_at(given, 0), name_at(given, 1), (wits_relation)count_at(given, 2));
        break;
    case CALL_INVALIDATE:
        wits_invalidate(runtime, point_at(given, 0), point_at(given, 1));
        break;
    case CALL_SET_ROOMS:
        set_rooms(runtime, given);
        break;
    case CALL_SET_PORTAL_OPENNESS:
        wits_set_portal_openness(runtime, count_at(given, 0), number_at(given, 1));
        break;
    case CALL_NOISE:
        noise(runtime, given);
        break;
    case CALL_SET_DIFFICULTY:
        wits_set_difficulty(runtime, name_at(given, 0));
        break;
    case CALL_SET_DIRECTOR:
        wits_set_director(runtime, name_at(given, 0));
        break;
    case CALL_SET_SAMPLE_POINTS:
    case CALL_SET_ROUTE:
    case CALL_SET_SPAWN_POINTS:
        set_points(runtime, type, given);
        break;
    case CALL_TICK:
        wits_tick(runtime, number_at(given, 0));
        break;
    case CALL_REGISTER:
        wits_register(runtime, name_at(given, 0), flag_at(given, 1) ? recorded_function : NULL, NULL);
        break;
    case CALL_REPORT_ERROR:
        wits_report_error(runtime, name_at(given, 0));
        break;
    case CALL_REISSUE:
        wits_reissue_commands(runtime);
        break;
    default:
        break;
    }
}

void wits_replay_call(wits_runtime *runtime, call_type type, const wits_value *args, uint32_t count)
{
    arguments given = {args, count};
    wits_id id = id_at(given, 0);
    const char *name = name_at(given, 1);
    switch (type) {
    case CALL_THINK:
        wits_think(runtime, id);
        break;
    case CALL_REMOVE:
        wits_remove(runtime, id);
        break;
    case CALL_SUSPEND:
        wits_suspend(runtime, id, flag_at(given, 1));
        break;
    case CALL_SET_CHARACTER:
        wits_set_character(runtime, id, name);
        break;
    case CALL_SET_PROP:
        wits_set_prop(runtime, id, name, value_at(given, 2));
        break;
    case CALL_SET_TEAM:
        wits_set_team(runtime, id, name);
        break;
    case CALL_ANSWER_RAY:
        wits_answer_ray(runtime, id, flag_at(given, 1));
        break;
    case CALL_ANSWER_PATH:
        wits_answer_path(runtime, id, number_at(given, 1));
        break;
    case CALL_SET_FACT:
        wits_set_fact(runtime, id, name, value_at(given, 2));
        break;
    case CALL_SET_VAR:
        wits_set_var(runtime, id, name, value_at(given, 2));
        break;
    case CALL_FINISH:
        wits_finish_with(runtime, id, flag_at(given, 1), value_at(given, 2));
        break;
    case CALL_SIGNAL:
        wits_signal(runtime, id, name, table_at(given, 2));
        break;
    case CALL_SAY:
        wits_say(runtime, id, name, id_at(given, 2), table_at(given, 3));
        break;
    case CALL_HOLD_BARK:
        wits_hold_bark(runtime, id, name, number_at(given, 2));
        break;
    case CALL_DAMAGE:
        damage(runtime, given);
        break;
    case CALL_MARK_CHANGE:
        wits_mark_change(runtime, id, name, id_at(given, 2));
        break;
    case CALL_REMEMBER:
        remember(runtime, given);
        break;
    case CALL_FORGET:
        wits_forget(runtime, id, id_at(given, 1));
        break;
    case CALL_SET_ASPECT:
        wits_set_aspect(runtime, id, (wits_aspect)count_at(given, 1));
        break;
    case CALL_SET_STANCE:
        wits_set_stance(runtime, id, name);
        break;
    case CALL_SET_VISIBILITY:
        wits_set_visibility(runtime, id, number_at(given, 1));
        break;
    case CALL_SET_OFF_SCREEN:
        wits_set_off_screen(runtime, id, flag_at(given, 1));
        break;
    case CALL_SET_SENSE_RATE:
        wits_set_sense_rate(runtime, id, number_at(given, 1));
        break;
    case CALL_SET_THINK_RATE:
        wits_set_think_rate(runtime, id, number_at(given, 1));
        break;
    case CALL_SET_GROUP:
        wits_set_group(runtime, id, id_at(given, 1));
        break;
    case CALL_SET_SQUAD:
        wits_set_squad(runtime, id, id_at(given, 1));
        break;
    case CALL_SET_PLAYER:
        wits_set_player(runtime, id, flag_at(given, 1));
        break;
    case CALL_STRESS:
        wits_stress(runtime, id, name, number_at(given, 2));
        break;
    default:
        tell_of_the_world(runtime, type, given);
    }
}
