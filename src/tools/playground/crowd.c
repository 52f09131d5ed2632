/* Crowds: bodies step around each other and push each other apart.
 *
 * Other bodies can slow a walker and turn it aside, but can never cancel its whole step. So nothing jams: where two
 * bodies cannot pass, they squeeze through. */
#include "playground/internal.h"

#include <string.h>

enum {
    BUCKETS_PER_BODY = 12 /* at least, so that few bodies share one with a distant body */
};

static const double bucket_size = 1.6;    /* metres: the look-ahead distance, and more than any two radii */
static const double district_size = 16;   /* metres: the buckets of a coarser index, which is for shots */
static const double elbow_room = 0.15;    /* metres of clearance when passing */
static const double most_push = 2;        /* metres a second */
static const double most_slowing = 0.6;   /* of a stride */
static const double shoulder_share = 0.6; /* the fraction of its radius that a body keeps from walls */

/* Buckets wrap round, so a large level needs no more of them than a small one. */
static unsigned bucket_at(const game *play, unsigned column, unsigned row)
{
    return (row & (play->crowd_side - 1)) * play->crowd_side + (column & (play->crowd_side - 1));
}

static unsigned band_of(double metres)
{
    return (unsigned)fabs(metres / bucket_size);
}

static int64_t district_band_of(double metres)
{
    return (int64_t)floor(metres / district_size);
}

static int district_at(int64_t column, int64_t row)
{
    return (int)((uint64_t)row % DISTRICT_SIDE * DISTRICT_SIDE + (uint64_t)column % DISTRICT_SIDE);
}

/* The lists hold indices from 1, and end with 0. */
void crowd_index(game *play)
{
    unsigned side = 1;
    while (side < CROWD_SIDE && side * side < BUCKETS_PER_BODY * (unsigned)play->body_count)
        side *= 2;
    play->crowd_side = side;
    memset(play->crowd_first, 0, (size_t)side * side * sizeof *play->crowd_first);
    memset(play->district_first, 0, sizeof play->district_first);
    for (int i = 0; i < play->body_count; i++) {
        if (play->bodies[i].life != BODY_ALIVE)
            continue;
        point at = play->bodies[i].position;
        int *first = &play->crowd_first[bucket_at(play, band_of(at.x), band_of(at.y))];
        int *first_in_district = &play->district_first[district_at(district_band_of(at.x), district_band_of(at.y))];
        play->crowd[i] = (struct crowd_link){at, band_of(at.x), band_of(at.y), *first, *first_in_district};
        *first = *first_in_district = i + 1;
    }
    play->drift = 0;
}

void crowd_put(game *play, body *someone, point position)
{
    point moved = point_offset(play->crowd[index_of(play, someone)].position, position);
    if (fabs(moved.x) > play->drift || fabs(moved.y) > play->drift)
        play->drift = fmax(fabs(moved.x), fabs(moved.y));
    someone->position = position;
}

static void add_found(game *play, int index)
{
    if (!array_push(NULL, &play->found, index)) {
        play->fault = "out of memory";
        return;
    }
    int *slot = &play->found.items[play->found.count - 1];
    for (; slot > play->found.items && slot[-1] > index; slot--)
        slot[0] = slot[-1];
    *slot = index;
}

void crowd_find_along(game *play, point from, point direction, double length, double reach)
{
    reach += 1.5 * play->drift + MOMENT; /* more than the diagonal */
    play->found.count = 0;
    if (!(length + 2 * reach < (DISTRICT_SIDE - 1) * district_size)) {
        for (int i = 0; i < play->body_count; i++)
            add_found(play, i);
        return;
    }
    point to = point_along(from, direction, length);
    int64_t left = district_band_of(fmin(from.x, to.x) - reach), right = district_band_of(fmax(from.x, to.x) + reach);
    int64_t top = district_band_of(fmin(from.y, to.y) - reach), bottom = district_band_of(fmax(from.y, to.y) + reach);
    for (int64_t row = top; row <= bottom; row++) {
        for (int64_t column = left; column <= right; column++) {
            for (int next = play->district_first[district_at(column, row)]; next;
                 next = play->crowd[next - 1].next_in_district) {
                point offset = point_offset(from, play->crowd[next - 1].position);
                double along = point_dot(offset, direction);
                if (along >= -reach && along <= length + reach &&
                    fabs(point_dot(offset, point_right(direction))) <= reach)
                    add_found(play, next - 1);
            }
        }
    }
}

typedef struct pressure {
    point push;    /* metres out of other bodies */
    double swerve; /* to the right, as a share of the stride */
} pressure;

static void feel(const game *play, const body *someone, point heading, const body *other, pressure *felt)
{
    point offset = point_offset(someone->position, other->position);
    if (other == someone || point_dot(offset, offset) >= bucket_size * bucket_size)
        return;
    double distance = sqrt(point_dot(offset, offset));
    double apart = build_of(play, someone)->radius + build_of(play, other)->radius;
    if (distance < apart) {
        point away = point_direction(other->position, someone->position, (point){someone < other ? -1 : 1, 0});
        felt->push = point_along(felt->push, away, (apart - distance) / 2);
    }
    double side = point_dot(offset, point_right(heading));
    bool is_in_the_way = point_dot(offset, heading) > 0 && fabs(side) < apart + elbow_room;
    /* Head on, both keep to the right. */
    if (is_in_the_way)
        felt->swerve += (side > 0.05 ? -1 : 1) * (1 - distance / bucket_size) * 2;
}

static pressure feel_neighbours(const game *play, const body *someone, point heading)
{
    pressure felt = {{0, 0}, 0};
    unsigned left = band_of(someone->position.x) - 1;
    unsigned top = band_of(someone->position.y) - 1;
    for (unsigned down = 0; down < 3; down++)
        for (unsigned across = 0; across < 3; across++)
            for (int next = play->crowd_first[bucket_at(play, left + across, top + down)]; next;
                 next = play->crowd[next - 1].next)
                if (play->crowd[next - 1].column == left + across && play->crowd[next - 1].row == top + down)
                    feel(play, someone, heading, &play->bodies[next - 1], &felt);
    return felt;
}

static double shoulder_of(const game *play, const body *someone)
{
    return fmin(build_of(play, someone)->radius * shoulder_share, wits_grid_cell_size(play->grid) * 0.3);
}

static bool fits(const game *play, point from, point to, double radius)
{
    return wits_grid_can_walk_straight(play->grid, point_raised(from, 0), point_raised(to, 0), radius);
}

static bool try_move(game *play, body *someone, point move)
{
    point from = someone->position;
    point to = point_along(from, move, 1);
    wits_cell here = cell_under(play, from);
    wits_cell there = cell_under(play, to);
    bool stays = here.x == there.x && here.y == there.y;
    if ((move.x == 0 && move.y == 0) || (!stays && wits_grid_terrain(play->grid, there) == WITS_TERRAIN_CLOSED_DOOR))
        return false;
    double radius = shoulder_of(play, someone);
    /* A body that does not fit where it is, because a door was locked on it, is allowed to move out. */
    if (!fits(play, from, to, radius) &&
        (fits(play, from, from, radius) || !(stays || wits_grid_is_walkable(play->grid, there))))
        return false;
    crowd_put(play, someone, to);
    return true;
}

/* A body that slides along a wall keeps its full speed on one axis. This takes it around a corner that it was pushed
 * behind. */
static bool slide(game *play, body *someone, point move)
{
    double length = point_distance((point){0, 0}, move);
    point across = {move.x == 0 ? 0 : copysign(length, move.x), 0};
    point down = {0, move.y == 0 ? 0 : copysign(length, move.y)};
    bool is_across = fabs(move.x) > fabs(move.y);
    return try_move(play, someone, move) || try_move(play, someone, is_across ? across : down) ||
           try_move(play, someone, is_across ? down : across);
}

void crowd_move(game *play, body *someone, point heading, double stride, double to_go)
{
    const point origin = {0, 0};
    bool shoves = someone->act.dash.shoves && someone->act.dash.distance > 0;
    pressure felt = shoves ? (pressure){origin, 0} : feel_neighbours(play, someone, heading);
    if (stride == 0 && felt.push.x == 0 && felt.push.y == 0)
        return;
    double push = fmin(point_distance(origin, felt.push), most_push * play->step_seconds);
    point shove = point_along(origin, point_direction(origin, felt.push, origin), push);
    if (stride == 0) {
        slide(play, someone, shove);
        return;
    }
    double swerve = fmax(-1, fmin(felt.swerve, 1));
    double ahead = stride / sqrt(1 + swerve * swerve);
    double slowing = fmin(-point_dot(shove, heading), ahead * most_slowing);
    slide(play, someone, point_along(origin, heading, ahead - slowing));

    /* A body steps aside only if the way ahead stays open, so that it does not end up behind the post of the door that
     * it is heading for. */
    point sidestep = point_along(origin, point_right(heading), ahead * swerve + point_dot(shove, point_right(heading)));
    point aside = point_along(someone->position, sidestep, 1);
    if ((sidestep.x != 0 || sidestep.y != 0) &&
        fits(play, aside, point_along(aside, heading, fmin(to_go, bucket_size)), shoulder_of(play, someone)))
        try_move(play, someone, sidestep);
}
