/* A snapshot of the playground's game. */
#include "rewind/snapshot.h"

#include <stdlib.h>
#include <string.h>

/* It is followed by the bodies, the things, the grid's save and the runtime's. */
typedef struct snapshot_head {
    int64_t tick;
    double time, decided_at;
    uint64_t random;
    int body_count, thing_count, arrived;
    int spawned[MAX_RULES];
    player_state player;
    size_t grid_size, runtime_size;
} snapshot_head;

static size_t size_of(const snapshot_head *head)
{
    return sizeof *head + (size_t)head->body_count * sizeof(body) + (size_t)head->thing_count * sizeof(thing) +
           head->grid_size + head->runtime_size;
}

static char *put(char *out, const void *bytes, size_t size)
{
    return size > 0 ? (char *)memcpy(out, bytes, size) + size : out;
}

void *snapshot_take(game *play, size_t *size)
{
    snapshot_head head = {.tick = play->tick,
                          .time = play->time,
                          .decided_at = play->decided_at,
                          .random = play->random.state,
                          .body_count = play->body_count,
                          .thing_count = play->thing_count,
                          .arrived = play->route.arrived,
                          .player = play->player};
    const void *grid;
    const void *runtime;
    memcpy(head.spawned, play->spawned, sizeof head.spawned);
    if (wits_grid_save(play->grid, &grid, &head.grid_size) != WITS_OK ||
        wits_save(play->ai, &runtime, &head.runtime_size) != WITS_OK)
        return NULL;
    char *snapshot = malloc(*size = size_of(&head));
    if (!snapshot)
        return NULL;
    char *out = put(snapshot, &head, sizeof head);
    out = put(out, play->bodies, (size_t)head.body_count * sizeof(body));
    out = put(out, play->things, (size_t)head.thing_count * sizeof(thing));
    put(put(out, grid, head.grid_size), runtime, head.runtime_size);
    return snapshot;
}

static bool refuse(game *play, const char *cause)
{
    play->fault = cause;
    return false;
}

/* The grid is restored first, since that can be undone if the runtime then fails to load. */
static bool restore_world(game *play, const snapshot_head *head, const char *grid)
{
    const void *present;
    size_t present_size;
    if (wits_grid_save(play->grid, &present, &present_size) != WITS_OK ||
        wits_grid_load(play->grid, grid, head->grid_size) != WITS_OK)
        return refuse(play, wits_grid_last_error(play->grid));
    if (wits_load(play->ai, grid + head->grid_size, head->runtime_size) == WITS_OK)
        return true;
    wits_grid_load(play->grid, present, present_size);
    return refuse(play, wits_last_error(play->ai));
}

bool snapshot_restore(game *play, const void *snapshot, size_t size)
{
    snapshot_head head = {0};
    if (size >= sizeof head)
        memcpy(&head, snapshot, sizeof head);
    if (size_of(&head) != size || head.body_count > play->body_capacity || head.thing_count > play->thing_capacity)
        return refuse(play, "the snapshot is of another game");
    const char *bodies = (const char *)snapshot + sizeof head;
    const char *things = bodies + (size_t)head.body_count * sizeof(body);
    if (!restore_world(play, &head, things + (size_t)head.thing_count * sizeof(thing)))
        return false;
    memset(play->bodies, 0, (size_t)play->body_count * sizeof(body));
    memset(play->things, 0, (size_t)play->thing_count * sizeof(thing));
    memset(play->is_settled, 0, (size_t)play->thing_count * sizeof *play->is_settled);
    memcpy(play->bodies, bodies, (size_t)head.body_count * sizeof(body));
    memcpy(play->things, things, (size_t)head.thing_count * sizeof(thing));
    memcpy(play->spawned, head.spawned, sizeof head.spawned);
    play->tick = head.tick;
    play->time = head.time;
    play->decided_at = head.decided_at;
    play->random.state = head.random;
    play->body_count = head.body_count;
    play->thing_count = head.thing_count;
    play->route.arrived = head.arrived;
    play->player = head.player;
    play->redrawings++;
    play->events.count = play->happenings.count = 0;
    memset(play->reading_uses, 0, sizeof play->reading_uses);
    return true;
}
