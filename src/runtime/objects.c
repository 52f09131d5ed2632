/* Telling the runtime about objects and geometry: poses, props, teams and late answers. */
#include "runtime/checks.h"

bool wits_exists(const wits_runtime *runtime, wits_id id)
{
    return objects_find(&runtime->systems->scene->objects, id) != NULL;
}

uint64_t wits_key(const wits_runtime *runtime, wits_id id)
{
    const object *found = objects_find(&runtime->systems->scene->objects, id);
    return found ? found->key : 0;
}

wits_table *wits_list_objects(wits_runtime *runtime)
{
    const objects *all = &runtime->systems->scene->objects;
    wits_table *list = wits_table_new(&runtime->memory);
    for (uint32_t slot = 0; slot < all->slots.count; slot++)
        wits_table_add(list, NULL, value_from_id(all->slots.items[slot].id));
    return wits_runtime_finish_table(runtime, list, "wits_list_objects");
}

wits_status wits_set_pose_impl(wits_runtime *runtime, wits_id id, wits_vec3 position, wits_vec3 facing)
{
    object *found = runtime_object(runtime, id);
    wits_vec3 was_at = found->position;
    wits_vec3 was_facing = found->facing;
    wits_systems_move(runtime->systems, found, position, facing);
    /* Many games set every pose on every frame. */
    if (journal_is_open(&runtime->journal) &&
        !(vec_is_same(was_at, position) && vec_is_same(was_facing, found->facing)))
        wits_journal_pose(&runtime->journal, id, position,
                          vec_is_same(was_facing, found->facing) ? wits_vec(0, 0, 0) : facing);
    return WITS_OK;
}

static wits_status set_pose_at(wits_runtime *runtime, size_t index, const wits_id *ids, size_t id_stride,
                               const wits_vec3 *positions, size_t position_stride, const wits_vec3 *facings,
                               size_t facing_stride)
{
    return wits_set_pose(runtime, *WITS_AT(const wits_id, ids, id_stride, index),
                         *WITS_AT(const wits_vec3, positions, position_stride, index),
                         facings ? *WITS_AT(const wits_vec3, facings, facing_stride, index) : wits_vec(0, 0, 0));
}

wits_status wits_set_poses_impl(wits_runtime *runtime, const wits_id *ids, size_t count, size_t id_stride,
                                const wits_vec3 *positions, size_t position_stride, const wits_vec3 *facings,
                                size_t facing_stride)
{
    if (count > 0 && (!ids || !positions))
        return wits_runtime_fail(runtime, WITS_INVALID, "wits_set_poses: %s is missing", ids ? "positions" : "ids");
    size_t first_bad = count;
    for (size_t i = 0; i < count; i++)
        if (set_pose_at(runtime, i, ids, id_stride, positions, position_stride, facings, facing_stride) != WITS_OK &&
            i < first_bad)
            first_bad = i;
    if (first_bad == count)
        return WITS_OK;
    /* Repeat the failed call, to restore its error message. */
    wits_status status =
        set_pose_at(runtime, first_bad, ids, id_stride, positions, position_stride, facings, facing_stride);
    return wits_runtime_fail(runtime, status, "wits_set_poses, element %llu: %s", (unsigned long long)first_bad,
                             wits_last_error(runtime));
}

/* Many games set every prop on every frame, so one that does not change is not recorded. */
bool wits_set_prop_check(call_checks *checks, wits_id id, const char *name, wits_value value)
{
    return !wits_value_equal(wits_table_get(runtime_object(checks->runtime, id)->props, name), value);
}

wits_status wits_set_prop_impl(wits_runtime *runtime, wits_id id, const char *name, wits_value value)
{
    object *found = runtime_object(runtime, id);
    size_t had = wits_table_count(found->props);
    wits_status status = wits_objects_set_prop(&runtime->systems->scene->objects, found, name, value);
    if (wits_table_count(found->props) > had)
        wits_mentions_note(&runtime->game.mentions, MENTION_PROP_SET, name);
    return wits_runtime_check(runtime, status, "wits_set_prop");
}

wits_status wits_set_relation_impl(wits_runtime *runtime, const char *team, const char *other, wits_relation relation)
{
    symbol a = wits_symbols_intern(&runtime->systems->scene->names, team);
    symbol b = wits_symbols_intern(&runtime->systems->scene->names, other);
    bool is_news = wits_objects_relation(&runtime->systems->scene->objects, a, b) != relation;
    bool set = a && b && wits_objects_set_relation(&runtime->systems->scene->objects, a, b, relation);
    if (set && is_news)
        wits_perception_sides_changed(runtime->systems->senses, WITS_NONE);
    return wits_runtime_check(runtime, set ? WITS_OK : WITS_OUT_OF_MEMORY, "wits_set_relation");
}

wits_status wits_set_team_impl(wits_runtime *runtime, wits_id id, const char *team)
{
    object *found = runtime_object(runtime, id);
    symbol name = wits_symbols_intern(&runtime->systems->scene->names, team);
    agent_state *agent = wits_agents_find(runtime->systems->agents, id);
    bool is_change = found->team != name;
    if ((team && !name) || (agent && !wits_agents_set_team(runtime->systems->agents, agent, name)))
        return wits_runtime_check(runtime, WITS_OUT_OF_MEMORY, "wits_set_team");
    if (is_change)
        wits_perception_sides_changed(runtime->systems->senses, id);
    found->team = name;
    return WITS_OK;
}

wits_status wits_answer_path_impl(wits_runtime *runtime, wits_id ticket, double cost)
{
    bool awaited = wits_paths_answer(&runtime->systems->places->paths, ticket, cost);
    return wits_runtime_check(runtime, awaited ? WITS_OK : WITS_STALE_ID, "wits_answer_path");
}

wits_status wits_invalidate_impl(wits_runtime *runtime, wits_vec3 low, wits_vec3 high)
{
    if (!(low.x <= high.x && low.y <= high.y && low.z <= high.z))
        return wits_runtime_fail(runtime, WITS_INVALID,
                                 "wits_invalidate: low has to be at or below high on every axis");
    wits_places_invalidate(runtime->systems->places, low, high);
    wits_perception_invalidate(runtime->systems->senses, low, high);
    wits_director_invalidate(runtime->systems->director);
    return WITS_OK;
}
