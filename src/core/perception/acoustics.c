/* Acoustics: Dijkstra's search from a sound, with portals as the nodes and rooms joining them. */
#include "core/perception/acoustics.h"

#include "support/sort.h"

/* Metres. A narrower opening, such as a vent, counts as partly shut. */
#define FULL_WIDTH 0.5

typedef struct opening {
    uint32_t rooms[2];
    wits_vec3 position;
    double width, openness;
    uint64_t spread; /* the sound that the next two are for */
    double distance;
    uint32_t reached_from; /* a room */
} opening;

typedef struct wavefront {
    double distance;
    uint32_t portal;
} wavefront;

typedef struct sound {
    heap *pool;
    double reach, muffling;
} sound;

bool wits_acoustics_begin(acoustics *graph, heap *pool, uint32_t room_count, uint32_t portal_count)
{
    *graph = (acoustics){.room_count = room_count};
    if (array_reserve(pool, &graph->portals, portal_count) && array_reserve(pool, &graph->doors, 2 * portal_count) &&
        array_reserve(pool, &graph->first_door, room_count + 2))
        return true;
    wits_acoustics_dispose(graph, pool);
    return false;
}

void wits_acoustics_add(acoustics *graph, const wits_portal *portal)
{
    graph->portals.items[graph->portals.count++] =
        (opening){{portal->room_a, portal->room_b}, portal->position, portal->width, portal->openness, 0, 0, 0};
}

/* A counting sort of the portals' sides by room. */
void wits_acoustics_link(acoustics *graph)
{
    uint32_t *first = graph->first_door.items;
    for (uint32_t side = 0; side < 2 * graph->portals.count; side++)
        first[graph->portals.items[side / 2].rooms[side % 2]]++;
    for (uint32_t room = 1; room <= graph->room_count + 1; room++)
        first[room] += first[room - 1];
    for (uint32_t side = 2 * graph->portals.count; side-- > 0;)
        graph->doors.items[--first[graph->portals.items[side / 2].rooms[side % 2]]] = side / 2;
}

void wits_acoustics_dispose(acoustics *graph, heap *pool)
{
    array_free(pool, &graph->portals);
    array_free(pool, &graph->first_door);
    array_free(pool, &graph->doors);
    array_free(pool, &graph->frontier);
    graph->room_count = 0;
}

static void keep_opening(archive *io, opening *door, uint32_t room_count)
{
    for (unsigned side = 0; side < 2; side++)
        door->rooms[side] = (uint32_t)wits_serialize_count(io, 1 + side, door->rooms[side], room_count);
    wits_serialize_point(io, 3, &door->position);
    wits_serialize_within(io, 4, &door->width, 0, WITS_MAX_COORDINATE);
    wits_serialize_within(io, 5, &door->openness, 0, 1);
}

void wits_acoustics_serialize(acoustics *graph, archive *io, unsigned field)
{
    if (!wits_serialize_record(io, field, graph->room_count > 0))
        return;
    uint32_t rooms = (uint32_t)wits_serialize_count(io, 1, graph->room_count, MAX_ROOMS);
    uint32_t count = wits_serialize_list(io, 2, graph->portals.count, MAX_PORTALS);
    if (io->reading) {
        bool has_room = wits_acoustics_begin(graph, io->memory, rooms, count);
        count = graph->portals.count = wits_archive_afford(io, has_room) && has_room ? count : 0;
    }
    for (uint32_t i = 0; i < count; wits_serialize_end(io), i++)
        keep_opening(io, &graph->portals.items[i], rooms);
    wits_serialize_end(io);
    if (archive_is_loading(io))
        wits_acoustics_link(graph);
}

bool wits_acoustics_set_openness(acoustics *graph, uint32_t portal, double openness)
{
    bool widens = openness > graph->portals.items[portal - 1].openness;
    graph->portals.items[portal - 1].openness = openness;
    graph->reach = -1;
    return widens;
}

static uint32_t room_of(const acoustics *graph, scene_state *scene, wits_vec3 point)
{
    if (graph->room_count == 0 || !scene->world.room_at)
        return 0;
    uint32_t room = scene->world.room_at(scene->world.user, point);
    if (room <= graph->room_count)
        return room;
    wits_scene_report(scene, WITS_NONE, "world.room_at gave a room beyond the room_count of wits_set_rooms");
    return 0;
}

static int is_nearer(const void *a, const void *b)
{
    return ((const wavefront *)a)->distance < ((const wavefront *)b)->distance;
}

static void push_front(acoustics *graph, heap *pool, wavefront front)
{
    if (array_push(pool, &graph->frontier, front))
        binary_heap_push(graph->frontier.items, graph->frontier.count, sizeof front, is_nearer);
}

static wavefront pop_front(acoustics *graph)
{
    binary_heap_pop(graph->frontier.items, graph->frontier.count, sizeof(wavefront), is_nearer);
    return graph->frontier.items[--graph->frontier.count];
}

static void cross_room(acoustics *graph, const sound *made, uint32_t room, wits_vec3 from, double travelled)
{
    for (uint32_t i = graph->first_door.items[room]; i < graph->first_door.items[room + 1]; i++) {
        opening *door = &graph->portals.items[graph->doors.items[i]];
        double passes = door->openness * clamp(door->width / FULL_WIDTH, 0, 1);
        double distance = travelled + vec_distance(from, door->position) + (1 - passes) * made->muffling;
        if (distance > made->reach || (door->spread == graph->spreads && door->distance <= distance))
            continue;
        door->spread = graph->spreads;
        door->distance = distance;
        door->reached_from = room;
        push_front(graph, made->pool, (wavefront){distance, graph->doors.items[i]});
    }
}

static void spread_from(acoustics *graph, heap *pool, uint32_t room, wits_vec3 origin, double reach, double muffling)
{
    graph->spreads++;
    graph->origin = origin;
    graph->origin_room = room;
    graph->reach = reach;
    graph->muffling = muffling;
    if (!graph->origin_room)
        return;
    const sound made = {pool, reach, muffling};
    cross_room(graph, &made, graph->origin_room, origin, 0);
    while (graph->frontier.count > 0) {
        wavefront front = pop_front(graph);
        const opening *door = &graph->portals.items[front.portal];
        /* Turning back is never shorter than the straight way across, so a hall is not crossed from each door. */
        if (front.distance == door->distance)
            cross_room(graph, &made, door->rooms[door->rooms[0] == door->reached_from], door->position, front.distance);
    }
}

void wits_acoustics_spread(acoustics *graph, scene_state *scene, wits_vec3 origin, double reach, double muffling)
{
    spread_from(graph, scene->memory, room_of(graph, scene, origin), origin, reach, muffling);
}

static arrival arrival_in(const acoustics *graph, uint32_t room, wits_vec3 listener)
{
    if (!room || room == graph->origin_room)
        return (arrival){vec_distance(graph->origin, listener), graph->origin};
    arrival best = {INFINITY, graph->origin};
    for (uint32_t i = graph->first_door.items[room]; i < graph->first_door.items[room + 1]; i++) {
        const opening *door = &graph->portals.items[graph->doors.items[i]];
        if (door->spread != graph->spreads)
            continue;
        double distance = door->distance + vec_distance(door->position, listener);
        if (distance < best.distance)
            best = (arrival){distance, door->position};
    }
    return best;
}

arrival wits_acoustics_arrival(const acoustics *graph, scene_state *scene, wits_vec3 listener)
{
    return arrival_in(graph, graph->origin_room ? room_of(graph, scene, listener) : 0, listener);
}

/* The latest sound is not saved, so the game is asked the same questions whether or not its search is reused. */
bool wits_acoustics_carries(acoustics *graph, scene_state *scene, wits_vec3 origin, wits_vec3 listener, double reach,
                            double muffling)
{
    if (vec_distance_squared(origin, listener) > reach * reach)
        return false;
    uint32_t from = room_of(graph, scene, origin);
    uint32_t to = from ? room_of(graph, scene, listener) : 0;
    if (!to || to == from)
        return true;
    if (from != graph->origin_room || !vec_is_same(origin, graph->origin) || reach != graph->reach ||
        muffling != graph->muffling)
        spread_from(graph, scene->memory, from, origin, reach, muffling);
    return arrival_in(graph, to, listener).distance <= reach;
}
