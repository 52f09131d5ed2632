/* Using things: the animation that an object carries, and what has to be used before it. */
#include "core/places/uses.h"

static wits_value believed_prop(const place_system *places, wits_id agent, wits_id about, const char *name)
{
    belief known;
    return wits_perception_recall(places->senses, agent, about, &known) ? wits_table_get(known.props, name)
                                                                        : wits_nil();
}

const char *wits_uses_animation(const place_system *places, wits_id agent, wits_id used)
{
    const object *found = objects_find(&places->scene->objects, used);
    return found ? wits_to_string(believed_prop(places, agent, used, "animation"),
                                  wits_places_kind(places, found->kind)->animation)
                 : NULL;
}

bool wits_uses_is_once(const place_system *places, wits_id id)
{
    const object *found = objects_find(&places->scene->objects, id);
    return found && wits_places_kind(places, found->kind)->once;
}

bool wits_uses_note(place_system *places, wits_id used)
{
    objects *all = &places->scene->objects;
    return !wits_uses_is_once(places, used) ||
           wits_objects_set_prop(all, objects_find(all, used), "used", wits_boolean(true)) == WITS_OK;
}

/* The nearest other place with this name or of this kind. */
static const object *find_close_by(place_system *places, const object *place, const char *name)
{
    const objects *all = &places->scene->objects;
    symbol kind = wits_symbols_find(&places->scene->names, name);
    const object *best = NULL;
    double least = INFINITY;
    if (!wits_objects_places_near(all, place->position, AFTER_METRES, &places->nearby))
        return NULL;
    places->work += 30 + 4 * (uint64_t)places->nearby.count;
    for (uint32_t i = 0; i < places->nearby.count; i++) {
        const object *other = &all->slots.items[places->nearby.items[i]];
        if (other == place || (other->kind != kind && !(other->name && strcmp(other->name, name) == 0)))
            continue;
        double distance = vec_distance_squared(other->position, place->position);
        if (!best || distance < least || (distance == least && other->id < best->id)) {
            best = other;
            least = distance;
        }
    }
    return best;
}

bool wits_uses_next(place_system *places, wits_id agent, wits_id place, wits_id *first)
{
    const objects *all = &places->scene->objects;
    const object *link = objects_find(all, place);
    *first = WITS_NONE;
    for (int length = 0; link && length <= MAX_CHAIN; length++) {
        wits_value after = believed_prop(places, agent, link->id, "after");
        const char *name = wits_to_string(after, wits_places_kind(places, link->kind)->after);
        if (after.type != WITS_ID && !name)
            return true;
        link = after.type == WITS_ID ? objects_find(all, after.as.id) : find_close_by(places, link, name);
        belief known;
        if (!link || link->suspended || !wits_perception_recall(places->senses, agent, link->id, &known))
            break;
        if (value_is_true(wits_table_get(known.props, "used")))
            return true;
        *first = link->id;
        if (length == MAX_CHAIN)
            wits_scene_note_cut(
                places->scene, NOWHERE,
                "more than %d places wait for each other, in a row or a circle, so a \"%s\" is never ready", MAX_CHAIN,
                scene_name(places->scene, objects_find(all, place)->kind));
    }
    *first = WITS_NONE;
    return false;
}
