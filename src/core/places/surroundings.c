/* Surroundings: the marks and claims that bear on one agent in one area, collected once for a query's many
 * candidates. */
#include "core/places/surroundings.h"

/* For fewer points, or a wider area, a search for each point costs less. */
#define FEWEST_POINTS 4
#define WIDEST_METRES 40.0
/* Covers the rounding of distances. */
#define SLACK_METRES 0.001

enum {
    COLLECTING_WORK = 30
};

typedef struct patch {
    wits_vec3 center;
    double radius_squared;
} patch;

void wits_surroundings_reset(surroundings *around, wits_vec3 center, double radius, uint32_t count)
{
    around->center = center;
    around->radius = radius + SLACK_METRES;
    around->list_count = around->patches.count = 0;
    around->most_lists = count >= FEWEST_POINTS && radius <= WIDEST_METRES ? MAX_PATCH_LISTS : 0;
    around->kind = NULL;
}

void wits_surroundings_dispose(surroundings *around, heap *pool)
{
    array_free(pool, &around->patches);
}

static const patch_list *collect(place_system *places, surroundings *around, wits_id agent, symbol mark, double spacing)
{
    const pins *board = mark ? &places->marks.left : &places->claims.held;
    if (mark)
        wits_marks_near(&places->marks, agent, mark, around->center, around->radius);
    else
        wits_claims_near(&places->claims, agent, around->center, around->radius + spacing);
    uint32_t first = around->patches.count;
    if (!array_reserve(places->scene->memory, &around->patches, first + board->nearby.count))
        return NULL;
    for (uint32_t i = 0; i < board->nearby.count; i++) {
        const pin *each = &board->slots.items[board->nearby.items[i]];
        double radius = mark ? each->radius : spacing;
        if (!mark || each->until > places->scene->now)
            around->patches.items[around->patches.count++] = (patch){each->position, radius * radius};
    }
    places->work += COLLECTING_WORK;
    around->lists[around->list_count] = (patch_list){mark, spacing, first, around->patches.count};
    return &around->lists[around->list_count++];
}

/* NULL if the caller has to search. */
static inline const patch_list *list_of(place_system *places, surroundings *around, wits_id agent, symbol mark,
                                        double spacing)
{
    if (!around)
        return NULL;
    for (const patch_list *list = around->lists; list < around->lists + around->list_count; list++)
        if (list->mark == mark && list->spacing == spacing)
            return list;
    return around->list_count < around->most_lists ? collect(places, around, agent, mark, spacing) : NULL;
}

/* Patches come in no set order, so all of them are paid for. The edge of a mark counts, and that of a claim does not.
 */
static inline bool covers(place_system *places, const surroundings *around, const patch_list *list, wits_vec3 position,
                          bool with_edge)
{
    WITS_ASSERT(vec_distance(position, around->center) <= around->radius);
    places->work += (list->end - list->first) / 2;
    for (uint32_t i = list->first; i < list->end; i++) {
        const patch *each = &around->patches.items[i];
        double apart = vec_distance_squared(each->center, position);
        if (with_edge ? apart <= each->radius_squared : apart < each->radius_squared)
            return true;
    }
    return false;
}

bool wits_surroundings_is_marked(place_system *places, surroundings *around, wits_id agent, symbol mark,
                                 wits_vec3 position)
{
    const patch_list *list = list_of(places, around, agent, mark, 0);
    return list ? covers(places, around, list, position, true)
                : wits_marks_until(&places->marks, agent, mark, position) > places->scene->now;
}

bool wits_surroundings_is_crowded(place_system *places, surroundings *around, wits_id agent, double spacing,
                                  wits_vec3 position)
{
    if (spacing <= 0)
        return false;
    const patch_list *list = list_of(places, around, agent, 0, spacing);
    return list ? covers(places, around, list, position, false)
                : wits_claims_neighbour(&places->claims, agent, position, spacing) != WITS_NONE;
}
