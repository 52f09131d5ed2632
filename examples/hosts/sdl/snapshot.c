#include "snapshot.h"

#include <stdlib.h>
#include <string.h>

/* The grid's bytes follow, and then the runtime's. Those are portable, but only the same build can read this header. */
typedef struct header {
    uint64_t checksum; /* of all that comes after it */
    size_t grid_length;
    game_state now;
} header;

static uint64_t checksum(const unsigned char *bytes, size_t length)
{
    uint64_t hash = sizeof(header);
    for (size_t i = sizeof hash; i < length; i++)
        hash = (hash ^ bytes[i]) * 0x100000001b3U;
    return hash;
}

void *snapshot_take(game *play, size_t *length)
{
    header head = {.now = play->now};
    const void *grid, *ai;
    size_t ai_length;
    if (wits_grid_save(play->grid, &grid, &head.grid_length) || wits_save(play->ai, &ai, &ai_length))
        return NULL;
    *length = sizeof head + head.grid_length + ai_length;
    unsigned char *bytes = malloc(*length);
    if (!bytes)
        return NULL;
    memcpy(bytes, &head, sizeof head);
    memcpy(bytes + sizeof head, grid, head.grid_length);
    memcpy(bytes + sizeof head + head.grid_length, ai, ai_length);
    head.checksum = checksum(bytes, *length);
    memcpy(bytes, &head.checksum, sizeof head.checksum);
    return bytes;
}

const char *snapshot_restore(game *play, const void *bytes, size_t length)
{
    header head;
    if (length < sizeof head)
        return "the save is cut short";
    memcpy(&head, bytes, sizeof head);
    if (head.checksum != checksum(bytes, length) || head.grid_length > length - sizeof head)
        return "the save is damaged, or from another build";

    /* Load the runtime first. Only it can refuse a valid save, for example if the scripts have lost a character. */
    const unsigned char *grid = (const unsigned char *)bytes + sizeof head;
    if (wits_load(play->ai, grid + head.grid_length, length - sizeof head - head.grid_length))
        return wits_last_error(play->ai);
    if (wits_grid_load(play->grid, grid, head.grid_length))
        return wits_grid_last_error(play->grid);
    play->now = head.now;
    return NULL;
}
