/* An obstacle: why a goal has no plan. */
#include "core/agent/obstacle.h"

#include "support/hash.h"

const char *const wits_obstacle_names[OBSTACLE_KIND_COUNT] = {
    [OBSTACLE_GAVE_UP] = "gave_up",
    [OBSTACLE_NO_PROVIDER] = "no_provider",
    [OBSTACLE_CIRCULAR] = "circular",
    [OBSTACLE_CONFLICT] = "conflict",
    [OBSTACLE_DOES_NOT_SERVE] = "does_not_serve",
    [OBSTACLE_NO_CHOICE] = "no_choice",
    [OBSTACLE_BARRED] = "barred",
    [OBSTACLE_REFUSED] = "refused",
    [OBSTACLE_RULED_OUT] = "ruled_out",
    [OBSTACLE_NO_ROUTE] = "no_route",
    [OBSTACLE_CHANCE] = "chance",
    [OBSTACLE_CLAIMED] = "claimed",
    [OBSTACLE_NO_TOKEN] = "no_token",
    [OBSTACLE_ERROR] = "error",
    [OBSTACLE_GONE] = "gone",
    [OBSTACLE_COOLDOWN] = "cooldown",
};

obstacle *wits_obstacle_create(heap *memory, const obstacle *model)
{
    obstacle *made = wits_heap_alloc(memory, sizeof *made);
    if (!made)
        return NULL;
    *made = *model;
    made->owners = 1;
    made->reason = wits_string_name(memory, model->reason);
    made->text = wits_string_name(memory, model->text);
    made->hash = hash_bytes(wits_obstacle_names[model->kind], strlen(wits_obstacle_names[model->kind]));
    if (made->text && (made->reason || !model->reason))
        return made;
    wits_obstacle_release(memory, made);
    return NULL;
}

obstacle *wits_obstacle_share(obstacle *found)
{
    if (found)
        found->owners++;
    return found;
}

void wits_obstacle_release(heap *memory, obstacle *found)
{
    WITS_ASSERT(!found || found->owners > 0);
    if (!found || --found->owners > 0)
        return;
    wits_string_release(memory, found->reason);
    wits_string_release(memory, found->text);
    wits_heap_free(memory, found, sizeof *found);
}

void wits_obstacle_replace(heap *memory, obstacle **kept, obstacle *fresh)
{
    obstacle *old = *kept;
    bool is_same = old && fresh && old->kind == fresh->kind && strcmp(old->text, fresh->text) == 0;
    wits_obstacle_release(memory, is_same ? fresh : old);
    *kept = is_same ? old : fresh;
}

void wits_obstacle_describe(const scene_state *scene, const obstacle *found, wits_table *out)
{
    if (!found)
        return;
    wits_table *table = wits_table_add_table(out, "obstacle");
    wits_table_add(table, "kind", wits_string(wits_obstacle_names[found->kind]));
    wits_table_add(table, "fact", value_from_string(scene_name(scene, found->fact)));
    wits_table_add(table, "action", value_from_string(scene_name(scene, found->action)));
    wits_table_add(table, "reason", value_from_string(found->reason));
    wits_table_add(table, "text", wits_string(found->text));
    wits_describe_source(scene, found->where, table);
}

void wits_describe_source(const scene_state *scene, source_line where, wits_table *out)
{
    if (!where.file)
        return;
    wits_table_add(out, "file", wits_string(scene_name(scene, where.file)));
    wits_table_add(out, "line", wits_integer(where.line));
}

void wits_write_source(const scene_state *scene, source_line where, text *out)
{
    if (where.file)
        wits_text_add(out, " (%s:%u)", scene_name(scene, where.file), (unsigned)where.line);
}
