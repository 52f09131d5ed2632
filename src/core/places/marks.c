/* Marks: named patches of ground that a team knows of until they expire. */
#include "core/places/marks.h"

/* Marks this close together are one. */
#define SAME_SPOT_METRES 0.25

enum {
    SWEPT_PER_TICK = 32, /* at least */
    TICKS_PER_SWEEP = 32 /* at most */
};

static bool is_known_to(const marks *all, const pin *mark, wits_id agent, symbol team)
{
    return mark->agent == agent || wits_objects_relation(all->left.all, team, mark->team) == WITS_ALLIED;
}

static void make_way(marks *all)
{
    const pin *slots = all->left.slots.items;
    uint32_t soonest = 0;
    *all->left.work += all->left.slots.count / 4;
    for (uint32_t slot = 1; slot < all->left.slots.count; slot++)
        if (slots[slot].agent && (!soonest || slots[slot].until < slots[soonest].until))
            soonest = slot;
    wits_pins_remove(&all->left, soonest);
}

static void note_width(marks *all, const pin *mark)
{
    all->widest[mark->name % MARK_WIDTHS] = fmax(all->widest[mark->name % MARK_WIDTHS], mark->radius);
}

bool wits_marks_index_all(marks *all)
{
    for (uint32_t slot = 1; slot < all->left.slots.count; slot++)
        note_width(all, &all->left.slots.items[slot]);
    return wits_pins_index_all(&all->left);
}

bool wits_marks_leave(scene_state *scene, marks *all, pin mark)
{
    wits_pins_near(&all->left, mark.name, mark.position, SAME_SPOT_METRES);
    for (uint32_t i = 0; i < all->left.nearby.count; i++) {
        const pin *old = &all->left.slots.items[all->left.nearby.items[i]];
        if (old->team == mark.team && is_known_to(all, old, mark.agent, mark.team) &&
            vec_distance(old->position, mark.position) <= SAME_SPOT_METRES)
            wits_pins_remove(&all->left, all->left.nearby.items[i]);
    }
    double limit = clamp((double)all->left.all->bodies.count * MARKS_PER_BODY, LEAST_MARK_LIMIT, MAX_MARKS);
    if (all->left.index.count >= limit) {
        wits_scene_note_cut(scene, NOWHERE,
                            "there are more than %d marks, so those with the least time left are dropped", (int)limit);
        make_way(all);
    }
    if (all->left.index.count == 0)
        memset(all->widest, 0, sizeof all->widest);
    note_width(all, &mark);
    return wits_pins_add(&all->left, mark) != 0;
}

void wits_marks_near(marks *all, wits_id agent, symbol name, wits_vec3 center, double radius)
{
    slot_list *nearby = &all->left.nearby;
    double widest = all->widest[name % MARK_WIDTHS];
    wits_pins_near(&all->left, name, center, radius + widest);
    uint32_t kept = 0;
    for (uint32_t i = 0, count = nearby->count; i < count; i++) {
        const pin *mark = &all->left.slots.items[nearby->items[i]];
        if (vec_distance_squared(mark->position, center) > (mark->radius + radius) * (mark->radius + radius))
            continue;
        /* Which others are looked at depends on the numbers of symbols, so those cannot be counted. */
        *all->left.work += 3;
        if (is_known_to(all, mark, agent, objects_find(all->left.all, agent)->team))
            nearby->items[kept++] = nearby->items[i];
    }
    nearby->count = kept;
}

micros wits_marks_until(marks *all, wits_id agent, symbol name, wits_vec3 position)
{
    micros until = 0;
    wits_marks_near(all, agent, name, position, 0);
    for (uint32_t i = 0; i < all->left.nearby.count; i++) {
        const pin *mark = &all->left.slots.items[all->left.nearby.items[i]];
        until = mark->until > until ? mark->until : until;
    }
    return until;
}

void wits_marks_sweep(marks *all, micros now)
{
    uint32_t share = SWEPT_PER_TICK + all->left.slots.count / TICKS_PER_SWEEP;
    for (uint32_t i = 0; i < share && i < all->left.slots.count && all->left.index.count > 0; i++) {
        all->swept = (all->swept + 1) % all->left.slots.count;
        if (all->left.slots.items[all->swept].agent && all->left.slots.items[all->swept].until <= now)
            wits_pins_remove(&all->left, all->swept);
    }
}
