/* The public API of perception: checking what the game gives, and handing it to the core. */
#include "runtime/checks.h"

#include "core/agent/overrides.h"
#include "core/perception/beliefs.h"

#include <stdio.h>

static wits_status fits(wits_runtime *runtime, bool had_memory, const char *call)
{
    return wits_runtime_check(runtime, had_memory ? WITS_OK : WITS_OUT_OF_MEMORY, call);
}

/* The game may go on to change its table, so the core gets a copy to share, which the caller releases. */
static bool copy_props(wits_runtime *runtime, const wits_table **props)
{
    wits_mentions_note_keys(&runtime->game.mentions, MENTION_PROP_SET, *props);
    return !*props || (*props = wits_table_copy(&runtime->memory, *props));
}

static wits_status unknown(wits_runtime *runtime, const char *call, const char *what, const spelling *guess)
{
    text *problem = wits_runtime_problem(runtime);
    wits_text_add(problem, "unknown %s \"%s\"", what, guess->typed);
    wits_spelling_suggest(guess, problem);
    return wits_runtime_refuse(runtime, WITS_UNKNOWN_NAME, call);
}

wits_status wits_noise_impl(wits_runtime *runtime, const wits_noise_def *def)
{
    wits_noise_def noise = *def;
    wits_mentions_note(&runtime->game.mentions, MENTION_NOISE_GIVEN, def->kind);
    wits_status status = copy_props(runtime, &noise.props) ? wits_perception_noise(runtime->systems->senses, &noise)
                                                           : WITS_OUT_OF_MEMORY;
    wits_table_release((wits_table *)noise.props);
    if (status == WITS_LIMIT)
        return wits_runtime_fail(runtime, status, "wits_noise: more than %d noises in one tick", MAX_WAITING_NOISES);
    return fits(runtime, status == WITS_OK, "wits_noise");
}

wits_status wits_damage_impl(wits_runtime *runtime, wits_id victim, const wits_damage_def *def)
{
    wits_damage_def damage = *def;
    wits_mentions_note(&runtime->game.mentions, MENTION_NOISE_GIVEN, def->kind);
    bool is_queued = copy_props(runtime, &damage.props) &&
                     wits_perception_damage(runtime->systems->senses, victim, &damage) == WITS_OK;
    wits_table_release((wits_table *)damage.props);
    return fits(runtime, is_queued, "wits_damage");
}

static wits_status set_own_relation(wits_runtime *runtime, wits_id agent, wits_id other, const wits_relation *relation,
                                    const char *call)
{
    if (agent == other)
        return wits_runtime_fail(runtime, WITS_INVALID, "%s: an agent has no relation to itself", call);
    return wits_runtime_check(runtime, wits_perception_set_relation(runtime->systems->senses, agent, other, relation),
                              call);
}

wits_status wits_set_agent_relation_impl(wits_runtime *runtime, wits_id agent, wits_id other, wits_relation relation)
{
    return set_own_relation(runtime, agent, other, &relation, "wits_set_agent_relation");
}

wits_status wits_clear_agent_relation_impl(wits_runtime *runtime, wits_id agent, wits_id other)
{
    return set_own_relation(runtime, agent, other, NULL, "wits_clear_agent_relation");
}

wits_status wits_mark_change_impl(wits_runtime *runtime, wits_id changed, const char *kind, wits_id by)
{
    symbol name = wits_symbols_intern(&runtime->systems->scene->names, kind);
    wits_mentions_note(&runtime->game.mentions, MENTION_NOISE_GIVEN, kind);
    if (name || !kind)
        wits_perception_mark_change(runtime->systems->senses, changed, name, by);
    return fits(runtime, name || !kind, "wits_mark_change");
}

bool wits_remember_check(call_checks *checks, wits_id owner, const wits_memory_def *def)
{
    (void)owner;
    spelling guess = {.typed = def->type};
    if (!wits_perception_find_type(checks->runtime->systems->senses, &guess))
        checks->status = unknown(checks->runtime, checks->call, "memory type", &guess);
    return checks->status == WITS_OK;
}

wits_status wits_remember_impl(wits_runtime *runtime, wits_id owner, const wits_memory_def *def, wits_id *id)
{
    wits_memory_def news = *def;
    wits_mentions_note(&runtime->game.mentions, MENTION_NOISE_GIVEN, def->kind);
    wits_id unwanted;
    if (!copy_props(runtime, &news.props))
        return fits(runtime, false, "wits_remember");
    wits_status status = wits_perception_remember(runtime->systems->senses, owner, &news, id ? id : &unwanted);
    wits_table_release((wits_table *)news.props);
    if (!runtime->busy && wits_runtime_enter(runtime, false, "wits_remember") == WITS_OK) {
        wits_perception_review_target(runtime->systems->senses, owner);
        wits_runtime_leave(runtime);
    }
    if (status == WITS_INVALID)
        return wits_runtime_fail(runtime, status,
                                 "wits_remember: a \"%s\" needs about to be another agent or an entity", news.type);
    return fits(runtime, status == WITS_OK, "wits_remember");
}

wits_status wits_forget_impl(wits_runtime *runtime, wits_id owner, wits_id about)
{
    wits_perception_forget(runtime->systems->senses, owner, about);
    return WITS_OK;
}

wits_status wits_set_aspect_impl(wits_runtime *runtime, wits_id body, wits_aspect aspect)
{
    wits_perception_set_aspect(runtime->systems->senses, body, aspect);
    return WITS_OK;
}

wits_status wits_set_stance_impl(wits_runtime *runtime, wits_id body, const char *stance)
{
    spelling guess = {.typed = stance};
    bool is_known = wits_perception_set_stance(runtime->systems->senses, body, &guess);
    return is_known ? WITS_OK : unknown(runtime, "wits_set_stance", "stance", &guess);
}

wits_status wits_set_sample_points_impl(wits_runtime *runtime, wits_id body, const wits_vec3 *offsets, size_t count,
                                        size_t stride)
{
    call_checks checks = {runtime, "wits_set_sample_points", WITS_OK};
    wits_vec3 points[WITS_MAX_SAMPLE_POINTS];
    check_range(&checks, "count", (double)count, 0, WITS_MAX_SAMPLE_POINTS);
    if (count > 0)
        check_given(&checks, "offsets", offsets);
    if (count > 1)
        check_range(&checks, "stride", (double)stride, sizeof *offsets, INFINITY);
    for (size_t i = 0; checks.status == WITS_OK && i < count; i++) {
        memcpy(&points[i], (const char *)offsets + i * stride, sizeof *points);
        check_point(&checks, "offsets", points[i]);
    }
    if (checks.status != WITS_OK)
        return checks.status;
    return fits(runtime, wits_perception_set_points(runtime->systems->senses, body, points, (uint32_t)count),
                checks.call);
}

wits_status wits_set_visibility_impl(wits_runtime *runtime, wits_id seen, double visibility)
{
    wits_perception_set_visibility(runtime->systems->senses, seen, visibility);
    return WITS_OK;
}

wits_status wits_set_off_screen_impl(wits_runtime *runtime, wits_id listener, bool off_screen)
{
    wits_perception_set_off_screen(runtime->systems->senses, listener, off_screen);
    return WITS_OK;
}

wits_status wits_set_sense_rate_impl(wits_runtime *runtime, wits_id watcher, double rate)
{
    wits_perception_set_rate(runtime->systems->senses, watcher, rate);
    return WITS_OK;
}

wits_status wits_set_group_impl(wits_runtime *runtime, wits_id member, uint64_t group)
{
    return fits(runtime, wits_perception_set_group(runtime->systems->senses, member, group), "wits_set_group");
}

wits_status wits_set_difficulty_impl(wits_runtime *runtime, const char *difficulty)
{
    spelling guess = {.typed = difficulty};
    symbol former = wits_perception_difficulty(runtime->systems->senses);
    if (!wits_perception_set_difficulty(runtime->systems->senses, &guess))
        return unknown(runtime, "wits_set_difficulty", "difficulty", &guess);
    wits_overrides_note_difficulty(runtime->systems->agents, former);
    wits_script_note_tuning(runtime->scripts);
    return WITS_OK;
}

wits_status wits_get_detection(wits_runtime *runtime, wits_id observer, wits_id subject, wits_detection *detection)
{
    call_checks checks = {runtime, "wits_get_detection", WITS_OK};
    wits_detection reading = wits_default_detection();
    check_sized(&checks, &reading, sizeof reading, detection, "wits_default_detection");
    if (subject)
        check_object(&checks, "subject", subject);
    if (observer)
        check_agent(&checks, observer);
    if (checks.status != WITS_OK)
        return checks.status;
    reading = wits_perception_detection(runtime->systems->senses, observer, subject);
    sized_init(detection, detection->size, &reading, sizeof reading);
    return WITS_OK;
}

/* A question is no part of the game, so the late answer to its ray stays out of recordings. */
bool wits_answer_ray_check(call_checks *checks, wits_id ticket, bool clear)
{
    (void)clear;
    return !wits_perception_is_question(ticket) || REFUSE(checks, WITS_STALE_ID, "ticket is %s", "not awaited");
}

wits_status wits_answer_ray_impl(wits_runtime *runtime, wits_id ticket, bool clear)
{
    if (wits_perception_answer_ray(runtime->systems->senses, ticket, clear) ||
        wits_lines_answer(&runtime->systems->places->lines, ticket, clear) ||
        wits_director_answer_ray(runtime->systems->director, ticket, clear))
        return WITS_OK;
    return wits_runtime_fail(runtime, WITS_STALE_ID, "wits_answer_ray: ticket is not awaited");
}

static void check_numbered(call_checks *checks, const char *field, uint32_t number, const char *things, uint32_t count)
{
    if (checks->status == WITS_OK && (number == 0 || number > count))
        checks->status = wits_runtime_fail(checks->runtime, WITS_INVALID,
                                           "%s: %s is %lu, which does not exist: %s count from 1, and there are %lu",
                                           checks->call, field, (unsigned long)number, things, (unsigned long)count);
}

static void add_portal(call_checks *all, acoustics *graph, const wits_portal *given, size_t index)
{
    char call[64];
    call_checks checks = {all->runtime, call, WITS_OK};
    wits_portal portal = wits_default_portal();
    snprintf(call, sizeof call, "%s: portal %lu", all->call, (unsigned long)index + 1);
    check_sized(&checks, &portal, sizeof portal, given, "wits_default_portal");
    check_numbered(&checks, "room_a", portal.room_a, "rooms", graph->room_count);
    check_numbered(&checks, "room_b", portal.room_b, "rooms", graph->room_count);
    check_point(&checks, "position", portal.position);
    check_range(&checks, "width", portal.width, 0, WITS_MAX_COORDINATE);
    check_range(&checks, "openness", portal.openness, 0, 1);
    if (checks.status == WITS_OK)
        wits_acoustics_add(graph, &portal);
    all->status = checks.status;
}

wits_status wits_set_rooms_impl(wits_runtime *runtime, uint32_t room_count, const wits_portal *portals,
                                size_t portal_count, size_t stride)
{
    call_checks checks = {runtime, "wits_set_rooms", WITS_OK};
    check_range(&checks, "portal_count", (double)portal_count, 0, MAX_PORTALS);
    if (portal_count > 0)
        check_given(&checks, "portals", portals);
    if (checks.status == WITS_OK && portal_count > 1)
        check_range(&checks, "stride", (double)stride, (double)portals->size, INFINITY);
    if (checks.status != WITS_OK)
        return checks.status;
    acoustics graph;
    if (!wits_acoustics_begin(&graph, &runtime->memory, room_count, (uint32_t)portal_count))
        return fits(runtime, false, checks.call);
    for (size_t i = 0; checks.status == WITS_OK && i < portal_count; i++)
        add_portal(&checks, &graph, WITS_AT(const wits_portal, portals, stride, i), i);
    acoustics *current = wits_perception_acoustics(runtime->systems->senses);
    wits_acoustics_dispose(checks.status == WITS_OK ? current : &graph, &runtime->memory);
    if (checks.status == WITS_OK) {
        wits_acoustics_link(&graph);
        *current = graph;
        wits_reach_reopen(&runtime->systems->places->reach);
    }
    return checks.status;
}

wits_status wits_set_portal_openness_impl(wits_runtime *runtime, uint32_t portal, double openness)
{
    call_checks checks = {runtime, "wits_set_portal_openness", WITS_OK};
    acoustics *graph = wits_perception_acoustics(runtime->systems->senses);
    check_numbered(&checks, "portal", portal, "portals", graph->portals.count);
    if (checks.status != WITS_OK)
        return checks.status;
    if (wits_acoustics_set_openness(graph, portal, openness))
        wits_reach_reopen(&runtime->systems->places->reach);
    return WITS_OK;
}
