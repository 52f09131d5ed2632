/* The public API of the director. */
#include "runtime/runtime.h"

static wits_status refuse_name(wits_runtime *runtime, const char *call, const char *what, const spelling *guess)
{
    text *problem = wits_runtime_problem(runtime);
    wits_text_add(problem, "%s \"%s\"", what, guess->typed);
    wits_spelling_suggest(guess, problem);
    return wits_runtime_refuse(runtime, WITS_UNKNOWN_NAME, call);
}

wits_status wits_set_director_impl(wits_runtime *runtime, const char *name)
{
    const char *call = "wits_set_director";
    const director_rules *rules = runtime->systems->director->rules;
    const director_def *def =
        name ? wits_director_find(rules, wits_symbols_find(&runtime->systems->scene->names, name)) : NULL;
    if (name && !def) {
        spelling guess = {.typed = name};
        for (uint32_t i = 0; i < rules->count; i++)
            wits_spelling_offer(&guess, scene_name(runtime->systems->scene, rules->directors[i].name));
        return refuse_name(runtime, call, "the scripts define no director", &guess);
    }
    return wits_runtime_check(
        runtime, wits_director_start(runtime->systems->director, def) ? WITS_OK : WITS_OUT_OF_MEMORY, call);
}

wits_status wits_set_player_impl(wits_runtime *runtime, wits_id id, bool is_player)
{
    const char *call = "wits_set_player";
    wits_status status = wits_director_set_player(runtime->systems->director, id, is_player);
    if (status == WITS_LIMIT)
        return wits_runtime_fail(runtime, status, "%s: there are already %d players, which is the limit", call,
                                 WITS_MAX_PLAYERS);
    return wits_runtime_check(runtime, status, call);
}

/* The game's strided arrays. */
typedef struct given_points {
    const char *call;
    size_t count, limit;
    const wits_vec3 *positions;
    size_t position_stride;
    const double *progress;
    size_t progress_stride;
} given_points;

/* The caller frees `points`, even after a failure. */
static wits_status read_points(wits_runtime *runtime, const given_points *given, route_points *points)
{
    const char *call = given->call;
    if (given->count > given->limit)
        return wits_runtime_fail(runtime, WITS_LIMIT, "%s: there are %lu points, but the limit is %lu", call,
                                 (unsigned long)given->count, (unsigned long)given->limit);
    if (given->count > 0 && (!given->positions || given->position_stride < sizeof(wits_vec3) ||
                             (given->progress && given->progress_stride < sizeof(double))))
        return wits_runtime_fail(runtime, WITS_INVALID, "%s: an array is NULL, or its stride is too small", call);
    if (!array_reserve(&runtime->memory, points, given->count))
        return wits_runtime_check(runtime, WITS_OUT_OF_MEMORY, call);
    for (uint32_t i = 0; i < given->count; i++) {
        route_point point = {.position = *WITS_AT(const wits_vec3, given->positions, given->position_stride, i),
                             .order = i,
                             .given = given->progress != NULL};
        if (given->progress)
            point.progress = *WITS_AT(const double, given->progress, given->progress_stride, i);
        if (!vec_is_valid(point.position) || !isfinite(point.progress))
            return wits_runtime_fail(runtime, WITS_INVALID, "%s: point %lu is not finite, or is too far out", call,
                                     (unsigned long)i + 1);
        points->items[points->count++] = point;
    }
    return WITS_OK;
}

wits_status wits_set_route_impl(wits_runtime *runtime, const wits_vec3 *points, size_t count, size_t stride)
{
    if (count == 1)
        return wits_runtime_fail(runtime, WITS_INVALID, "wits_set_route: a route needs at least two points");
    given_points given = {"wits_set_route", count, WITS_MAX_ROUTE_POINTS, points, stride, NULL, 0};
    route_points corners = {0};
    wits_status status = read_points(runtime, &given, &corners);
    if (status == WITS_OK) {
        wits_route_set_corners(&runtime->memory, &runtime->systems->director->route, &corners);
        wits_director_level_changed(runtime->systems->director, true);
    }
    array_free(&runtime->memory, &corners);
    return status;
}

wits_status wits_set_spawn_points_impl(wits_runtime *runtime, const char *kind, const wits_vec3 *positions,
                                       size_t count, size_t position_stride, const double *progress,
                                       size_t progress_stride)
{
    given_points given = {"wits_set_spawn_points", count,    WITS_MAX_SPAWN_POINTS, positions,
                          position_stride,         progress, progress_stride};
    route_points points = {0};
    wits_status status = read_points(runtime, &given, &points);
    if (status == WITS_OK) {
        symbol name = wits_symbols_intern(&runtime->systems->scene->names, kind ? kind : DEFAULT_SPAWN_POINTS);
        if (name && wits_route_set_spawn_points(&runtime->memory, &runtime->systems->director->route, name, &points))
            wits_director_level_changed(runtime->systems->director, false);
        else
            status = wits_runtime_check(runtime, WITS_OUT_OF_MEMORY, given.call);
    }
    array_free(&runtime->memory, &points);
    return status;
}

wits_status wits_stress_impl(wits_runtime *runtime, wits_id id, const char *cause, double amount)
{
    const char *call = "wits_stress";
    const object *victim = runtime_object(runtime, id);
    const director_def *def = runtime->systems->director->def;
    if (!def)
        return WITS_OK;
    symbol name = wits_symbols_find(&runtime->systems->scene->names, cause);
    for (uint32_t i = 0; i < def->stress_count; i++) {
        if (def->stresses[i].name == name) {
            wits_director_stress(runtime->systems->director, victim, &def->stresses[i], amount);
            return WITS_OK;
        }
    }
    spelling guess = {.typed = cause};
    for (uint32_t i = 0; i < def->stress_count; i++)
        wits_spelling_offer(&guess, scene_name(runtime->systems->scene, def->stresses[i].name));
    return refuse_name(runtime, call, "the director's `stress` has no", &guess);
}

wits_status wits_runtime_finish_spawn(wits_runtime *runtime, wits_id spawn, bool succeeded, wits_value result)
{
    wits_id made = result.type == WITS_ID ? result.as.id : WITS_NONE;
    if (result.type == WITS_INTEGER)
        made = (wits_id)result.as.integer;
    return wits_director_finish(runtime->systems->director, spawn, succeeded ? made : WITS_NONE) ? WITS_OK
                                                                                                 : WITS_STALE_ID;
}

double wits_intensity(const wits_runtime *runtime, wits_id id)
{
    const player_state *player = wits_director_player(runtime->systems->director, id);
    if (!id)
        return runtime->systems->director->team.intensity;
    return player ? player->intensity : 0;
}

double wits_progress(const wits_runtime *runtime, wits_id id)
{
    const player_state *player = wits_director_player(runtime->systems->director, id);
    if (!id)
        return runtime->systems->director->team.front;
    return player ? player->progress : 0;
}

wits_table *wits_describe_director(wits_runtime *runtime)
{
    wits_table *out = wits_table_new(&runtime->memory);
    text words = {.memory = &runtime->memory};
    wits_director_describe(runtime->systems->director, out, &words);
    return wits_runtime_finish_words(runtime, out, &words, "wits_describe_director");
}
