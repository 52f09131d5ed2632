/* Membership: founding, joining, leaving, splitting and merging.
 *
 * Allies join within one distance and part beyond a greater one, so nobody flickers at the edge. */
#include "core/squad/squads.h"

#define REGROUP_EVERY MICROS_PER_SECOND

void wits_squad_discard(const squads *all, squad *band)
{
    heap *memory = all->stage->memory;
    if (!band)
        return;
    for (uint32_t i = 0; i < band->options.count; i++)
        wits_string_release(memory, band->options.items[i].why);
    array_free(memory, &band->options);
    array_free(memory, &band->resting);
    wits_string_release(memory, band->last.message);
    wits_table_release(band->vars);
    wits_heap_free(memory, band, sizeof *band);
}

squad *wits_squad_blank(const squads *all)
{
    squad *band = wits_heap_zalloc(all->stage->memory, sizeof *band);
    if (band && !(band->vars = wits_table_new(all->stage->memory))) {
        wits_squad_discard(all, band);
        return NULL;
    }
    return band;
}

/* NULL when out of memory. It is to be given a member at once. */
static squad *found(squads *all, uint64_t number)
{
    heap *memory = all->stage->memory;
    uint32_t slot = all->free_slots.count ? all->free_slots.items[all->free_slots.count - 1] : all->slots.count;
    squad *band = wits_squad_blank(all);
    if (!band || !array_reserve(memory, &all->slots, slot + 1) || !array_reserve(memory, &all->free_slots, slot + 1) ||
        (number && !wits_map_put(memory, &all->by_number, number, slot))) {
        wits_squad_discard(all, band);
        return NULL;
    }
    if (slot == all->slots.count)
        all->slots.count++;
    else
        all->free_slots.count--;
    band->id = id_make(ID_SQUAD, ++all->slots.items[slot].serial, slot);
    band->fixed = number;
    all->slots.items[slot].band = band;
    all->count++;
    squad_wake(all, band);
    return band;
}

static void free_squad(squads *all, squad *band)
{
    squad_slot *slot = &all->slots.items[id_slot(band->id)];
    *slot = (squad_slot){MICROS_FOREVER, NULL, slot->serial};
    all->free_slots.items[all->free_slots.count++] = id_slot(band->id);
    all->count--;
    if (band->fixed)
        wits_map_remove(&all->by_number, band->fixed);
    wits_squad_discard(all, band);
}

/* A squad is its members' group, unless the game has given them one. */
static void follow_with_group(const squads *all, wits_id agent, wits_id group)
{
    uint64_t present = wits_perception_group(all->minds->senses, agent);
    if (!present || id_is(present, ID_SQUAD))
        wits_perception_set_group(all->minds->senses, agent, group);
}

static void join(squads *all, squad *band, wits_id agent)
{
    band->members[band->count++] = agent;
    member_of(all, agent)->squad = id_slot(band->id);
    follow_with_group(all, agent, band->id);
}

/* His group is left as it is, so that the others come to miss him. */
void wits_squad_leave(squads *all, wits_id agent, const char *why)
{
    squad *band = squad_of(all, agent);
    if (!band)
        return;
    wits_squad_close_order(all, band, agent, ORDER_FAILED, why);
    if (band->count == 1)
        wits_squad_end(all, band, STOP_REMOVED, "the squad is no more");
    wits_squad_token_returned(all, agent, 0);
    uint32_t index = 0;
    while (band->members[index] != agent)
        index++;
    memmove(&band->members[index], &band->members[index + 1], (--band->count - index) * sizeof agent);
    *member_of(all, agent) = (squad_member){.fixed = member_of(all, agent)->fixed};
    if (band->count == 0)
        free_squad(all, band);
    else
        squad_wake(all, band);
}

/* Why he cannot be in any squad for now, or NULL. */
static const char *incapacity(const squads *all, wits_id agent)
{
    if (objects_find(&all->stage->objects, agent)->suspended)
        return "he was suspended";
    return wits_perception_is_body(all->minds->senses, agent) ? "he is down" : NULL;
}

static bool are_allies(const squads *all, wits_id a, wits_id b)
{
    const objects *world = &all->stage->objects;
    return wits_objects_relation(world, objects_find(world, a)->team, objects_find(world, b)->team) == WITS_ALLIED;
}

/* The nearest other clustered squad that `agent` and the rest of `own`, which may be NULL, could form one with. */
static squad *nearest_with_room(squads *all, wits_id agent, const squad *own)
{
    const teamwork_def *teamwork = teamwork_of(all, agent);
    wits_vec3 position = member_position(all, agent);
    uint32_t coming = own ? own->count : 1;
    if (coming >= teamwork->size ||
        !wits_objects_bodies_near(&all->stage->objects, position, teamwork->join, &all->nearby))
        return NULL;
    squad *best = NULL;
    double least = INFINITY;
    for (uint32_t i = 0; i < all->nearby.count; i++) {
        const object *other = &all->stage->objects.slots.items[all->nearby.items[i]];
        squad *band = other->type == OBJECT_AGENT ? squad_of(all, other->id) : NULL;
        if (!band || band == own || band->fixed || band->count + coming > teamwork->size ||
            (own && own->run.def && band->run.def))
            continue;
        double distance = vec_distance_squared(position, other->position);
        if ((distance < least || (best && distance == least && band->id < best->id)) &&
            band->count + coming <= teamwork_of(all, band->members[0])->size &&
            are_allies(all, agent, band->members[0])) {
            best = band;
            least = distance;
        }
    }
    return best;
}

static squad *fixed_squad(const squads *all, uint64_t number)
{
    return number ? all->slots.items[wits_map_get(&all->by_number, number)].band : NULL;
}

void wits_squad_place(squads *all, wits_id agent)
{
    uint64_t number = member_of(all, agent)->fixed;
    if ((!number && teamwork_of(all, agent)->tactic_count == 0) || incapacity(all, agent))
        return;
    squad *band = number ? fixed_squad(all, number) : nearest_with_room(all, agent, NULL);
    if (!band)
        band = found(all, number);
    if (band && band->count < WITS_MAX_SQUAD)
        join(all, band, agent);
}

static void dismiss(squads *all, wits_id agent, const char *why)
{
    wits_squad_leave(all, agent, why);
    follow_with_group(all, agent, 0);
}

wits_status wits_squads_fix(squads *all, wits_id agent, uint64_t number)
{
    const squad *band = fixed_squad(all, number);
    if (member_of(all, agent)->fixed == number)
        return WITS_OK;
    if (band && band->count == WITS_MAX_SQUAD)
        return WITS_LIMIT;
    dismiss(all, agent, "the game moved him to another squad");
    member_of(all, agent)->fixed = number;
    all->has_fixed = true;
    wits_squad_place(all, agent);
    return WITS_OK;
}

static void drop_the_unfit(squads *all, squad *band)
{
    for (uint32_t i = band->count; i-- > 0;) {
        wits_id agent = band->members[i];
        if (incapacity(all, agent))
            wits_squad_leave(all, agent, incapacity(all, agent));
        else if (!band->fixed && teamwork_of(all, agent)->tactic_count == 0)
            dismiss(all, agent, "he no longer has any tactics");
        else if (!band->fixed && i > 0 && !are_allies(all, agent, band->members[0]))
            dismiss(all, agent, "he is no longer an ally");
        else
            follow_with_group(all, agent, band->id);
    }
}

/* A tactic may well spread its members out, so those in it stay together however far they go. */
static bool are_linked(const squads *all, wits_id a, wits_id b)
{
    return (member_of(all, a)->role && member_of(all, b)->role) ||
           vec_distance(member_position(all, a), member_position(all, b)) <=
               fmax(teamwork_of(all, a)->leave, teamwork_of(all, b)->leave);
}

/* Labels each member with the first of those that he is linked to, through any number of others. */
static void label_parts(const squads *all, const squad *band, uint32_t *parts)
{
    for (uint32_t i = 0; i < band->count; i++) {
        parts[i] = i;
        for (uint32_t j = 0; j < i; j++) {
            if (parts[i] == parts[j] || !are_linked(all, band->members[i], band->members[j]))
                continue;
            uint32_t kept = parts[i] < parts[j] ? parts[i] : parts[j];
            uint32_t lost = parts[i] + parts[j] - kept;
            for (uint32_t k = 0; k <= i; k++)
                parts[k] = parts[k] == lost ? kept : parts[k];
        }
    }
}

/* The part with the tactic keeps the id, or else the largest. The rest are placed anew. */
static void split(squads *all, squad *band)
{
    uint32_t parts[WITS_MAX_SQUAD];
    uint32_t weights[WITS_MAX_SQUAD] = {0};
    uint32_t staying = 0;
    label_parts(all, band, parts);
    for (uint32_t i = 0; i < band->count; i++)
        weights[parts[i]] += member_of(all, band->members[i])->role ? WITS_MAX_SQUAD : 1;
    for (uint32_t i = 0; i < band->count; i++)
        staying = weights[i] > weights[staying] ? i : staying;
    for (uint32_t i = band->count; i-- > 0;) {
        if (parts[i] == staying)
            continue;
        dismiss(all, band->members[i], "he strayed from the squad");
        all->unswept = all->members.count;
    }
}

/* The one with a tactic keeps its id, or else the larger, or else the one with the lower id. */
static bool outlives(const squad *a, const squad *b)
{
    if (a->run.def || b->run.def)
        return a->run.def != NULL;
    return a->count != b->count ? a->count > b->count : a->id < b->id;
}

/* False if `band` was absorbed. */
static bool merge(squads *all, squad *band)
{
    squad *other = NULL;
    for (uint32_t i = 0; !other && i < band->count; i++)
        other = nearest_with_room(all, band->members[i], band);
    if (!other)
        return true;
    bool stays = outlives(band, other);
    squad *absorbed = stays ? other : band;
    for (uint32_t i = 0; i < absorbed->count; i++)
        join(all, stays ? band : other, absorbed->members[i]);
    free_squad(all, absorbed);
    return stays;
}

bool wits_squad_regroup(squads *all, squad *band)
{
    wits_id id = band->id;
    drop_the_unfit(all, band);
    if (!wits_squads_find(all, id))
        return false;
    if (band->fixed || all->stage->now < band->regroup_at)
        return true;
    band->regroup_at = all->stage->now + REGROUP_EVERY;
    split(all, band);
    return merge(all, band);
}

const squad *wits_squads_find(const squads *all, wits_id id)
{
    const squad *band = id_slot(id) < all->slots.count ? all->slots.items[id_slot(id)].band : NULL;
    return band && band->id == id ? band : NULL;
}
