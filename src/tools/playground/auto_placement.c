/* Staging: putting a scenario's marks on a level that was not drawn for it, by seed, in one connected region. */
#include "playground/internal.h"

#include <stdlib.h>

enum {
    MIDDLE_TRIES = 12, /* the best of this many cells becomes the stage's centre */
    SPOT_TRIES = 24    /* the most isolated of this many cells gets a mark */
};

static size_t random_index(game *play, size_t count)
{
    return (size_t)(random_fraction(&play->random) * (double)count);
}

/* The best centre has this many square metres of floor within this walking distance. That gives space to fight, and
 * walls to move around. */
static const double roominess_range = 12, best_roominess = 280;

typedef struct staging {
    game *play;
    point middle;
    bool *is_placed; /* by mark */
    bool *is_taken;  /* by cell */
} staging;

static size_t cell_number(const game *play, wits_cell cell)
{
    return (size_t)cell.y * (size_t)wits_grid_width(play->grid) + (size_t)cell.x;
}

static wits_cell numbered_cell(const game *play, size_t number)
{
    size_t width = (size_t)wits_grid_width(play->grid);
    return wits_cell_of((int32_t)(number % width), (int32_t)(number / width));
}

static size_t cell_total(const game *play)
{
    return (size_t)wits_grid_width(play->grid) * (size_t)wits_grid_height(play->grid);
}

static const stage_hint *hint_of(const game *play, const mark *marked)
{
    return marked->cast != NO_INDEX ? &play->rules->cast.items[marked->cast].stage
                                    : &play->rules->things.items[marked->thing_rule].stage;
}

/* ---- The middle ---- */

/* Lists the floor of the largest connected region in `cells`, which starts zeroed, and returns how much there is. */
static size_t list_largest_region(const game *play, uint32_t *cells)
{
    size_t total = cell_total(play);
    uint32_t largest = 0;
    for (size_t i = 0; i < total; i++) {
        uint32_t region = wits_grid_component(play->grid, numbered_cell(play, i));
        if (region && region <= total && ++cells[region] > cells[largest])
            largest = region;
    }
    size_t count = 0;
    for (size_t i = 0; largest && i < total; i++) {
        wits_cell cell = numbered_cell(play, i);
        if (wits_grid_component(play->grid, cell) == largest &&
            wits_grid_terrain(play->grid, cell) == WITS_TERRAIN_FLOOR)
            cells[count++] = (uint32_t)i;
    }
    return count;
}

static point choose_middle(game *play, const uint32_t *cells, size_t count)
{
    point best = middle_of(play, numbered_cell(play, cells[0]));
    double cell_area = wits_grid_cell_size(play->grid) * wits_grid_cell_size(play->grid);
    double least_miss = INFINITY;
    for (int i = 0; i < MIDDLE_TRIES; i++) {
        point at = middle_of(play, numbered_cell(play, cells[random_index(play, count)]));
        const wits_area *area = NULL;
        if (wits_grid_reachable_cells(play->grid, point_raised(at, 0), roominess_range, &area) != WITS_OK)
            continue;
        double miss = fabs((double)area->count * cell_area - best_roominess);
        if (miss < least_miss) {
            least_miss = miss;
            best = at;
        }
    }
    return best;
}

/* ---- One mark ---- */

static bool is_free(const staging *stage, wits_cell cell)
{
    return wits_grid_terrain(stage->play->grid, cell) == WITS_TERRAIN_FLOOR &&
           !stage->is_taken[cell_number(stage->play, cell)];
}

/* Prefers a spot far from what is already placed, and then one clear of walls. For a body that must start unseen, each
 * other mark that can see the spot outweighs both, because someone may soon stand there. */
static double score_spot(const staging *stage, const mark *marked, point at)
{
    const game *play = stage->play;
    double nearest = 8;
    double secrecy = 1000;
    for (int i = 0; i < play->mark_count; i++) {
        const mark *other = &play->marks[i];
        if (!stage->is_placed[i])
            continue;
        nearest = fmin(nearest, point_distance(at, other->position));
        if (hint_of(play, marked)->unseen && other->cast != marked->cast &&
            wits_grid_ray_is_clear(play->grid, WITS_RAY_SIGHT, point_raised(at, 1.5),
                                   point_raised(other->position, 1.5)))
            secrecy *= other->cast == NO_INDEX ? 0.8 : 0.1;
    }
    wits_vec3 feet = point_raised(at, 0);
    bool is_clear = wits_grid_can_walk_straight(play->grid, feet, feet, wits_grid_cell_size(play->grid));
    return nearest + (is_clear ? 2 : 0) + secrecy;
}

/* Tries cells at least `from` metres' walk away, or the farther half of the area when it does not reach so far. */
static bool choose_spot(staging *stage, mark *marked, const wits_area *area, double from)
{
    size_t first = 0;
    while (first < area->count && area->distances[first] < from)
        first++;
    if (first == area->count)
        first /= 2;
    double best = 0;
    for (int i = 0; i < SPOT_TRIES * (hint_of(stage->play, marked)->unseen ? 8 : 1); i++) {
        wits_cell cell = area->cells[first + random_index(stage->play, area->count - first)];
        double score = is_free(stage, cell) ? score_spot(stage, marked, middle_of(stage->play, cell)) : 0;
        if (score > best) {
            best = score;
            marked->position = middle_of(stage->play, cell);
        }
    }
    return best > 0;
}

static bool take_nearest_free(const staging *stage, mark *marked, point anchor)
{
    const wits_area *area = NULL;
    if (wits_grid_reachable_cells(stage->play->grid, point_raised(anchor, 0), INFINITY, &area) != WITS_OK)
        return false;
    for (size_t i = 0; i < area->count; i++) {
        marked->position = middle_of(stage->play, area->cells[i]);
        if (is_free(stage, area->cells[i]))
            return true;
    }
    return false;
}

/* Marks that are placed beside others cycle through those others, so that two recruits get a rifle each. */
static bool find_anchor(const staging *stage, const mark *marked, point *anchor)
{
    const game *play = stage->play;
    const char *name = hint_of(play, marked)->beside.text;
    *anchor = stage->middle;
    int found = 0;
    for (int i = 0; name && i < play->mark_count && found < marked->order; i++) {
        if (stage->is_placed[i] && mark_answers_to(play, &play->marks[i], name)) {
            *anchor = play->marks[i].position;
            found++;
        }
    }
    return !name || found;
}

static bool place_mark(staging *stage, int index, const char *map, wits_error *error)
{
    game *play = stage->play;
    mark *marked = &play->marks[index];
    const stage_hint *hint = hint_of(play, marked);
    point anchor;
    if (!find_anchor(stage, marked, &anchor))
        return game_refuse(error, hint->beside.where, "\"beside\" names \"%s\", which is not staged before it",
                           hint->beside.text);
    const wits_area *area = NULL;
    bool placed =
        wits_grid_reachable_cells(play->grid, point_raised(anchor, 0), fmax(hint->from, hint->to), &area) == WITS_OK &&
        area->count && choose_spot(stage, marked, area, hint->from);
    if (!placed && !take_nearest_free(stage, marked, anchor))
        return game_refuse(error, map, "out of memory");
    stage->is_placed[index] = true;
    stage->is_taken[cell_number(play, cell_under(play, marked->position))] = true;
    return true;
}

/* ---- All of them ---- */

/* Grows with the angle round the origin, from 0 to 4. */
static double bearing(point offset)
{
    double length = fabs(offset.x) + fabs(offset.y);
    double share = length > 0 ? offset.x / length : 0;
    return offset.y < 0 ? 3 + share : 1 - share;
}

/* Things of one kind swap spots until their order circles the centre, as a patrol route should. */
static void order_into_rings(const staging *stage)
{
    const game *play = stage->play;
    for (mark *a = play->marks; a < play->marks + play->mark_count; a++) {
        if (a->thing_rule == NO_INDEX || hint_of(play, a)->beside.text)
            continue;
        for (mark *b = a + 1; b < play->marks + play->mark_count; b++) {
            point at = a->position;
            if (b->thing_rule == a->thing_rule &&
                bearing(point_offset(stage->middle, b->position)) < bearing(point_offset(stage->middle, at))) {
                a->position = b->position;
                b->position = at;
            }
        }
    }
}

/* A mark that is placed beside others, or out of their sight, is placed after them. */
static int round_of(const stage_hint *hint)
{
    return (hint->unseen ? 1 : 0) + (hint->beside.text ? 2 : 0);
}

static bool place_all(staging *stage, uint32_t *cells, const char *map, wits_error *error)
{
    game *play = stage->play;
    size_t floor_count = list_largest_region(play, cells);
    if (floor_count == 0 || floor_count < (size_t)play->mark_count)
        return game_refuse(error, map, "its largest connected floor has %zu cells, and the scenario needs %d",
                           floor_count, play->mark_count);
    stage->middle = choose_middle(play, cells, floor_count);
    for (int round = 0; round < 4; round++) {
        if (round == 2)
            order_into_rings(stage);
        for (int i = 0; i < play->mark_count; i++)
            if (round_of(hint_of(play, &play->marks[i])) == round && !place_mark(stage, i, map, error))
                return false;
    }
    return true;
}

bool staging_place_marks(game *play, const char *map, wits_error *error)
{
    staging stage = {.play = play,
                     .is_placed = calloc((size_t)play->mark_count + 1, sizeof(bool)),
                     .is_taken = calloc(cell_total(play), sizeof(bool))};
    uint32_t *cells = calloc(cell_total(play) + 1, sizeof *cells);
    bool placed = stage.is_placed && stage.is_taken && cells ? place_all(&stage, cells, map, error)
                                                             : game_refuse(error, map, "out of memory");
    free(cells);
    free(stage.is_placed);
    free(stage.is_taken);
    return placed;
}
