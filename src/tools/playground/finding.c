/* Finding bodies, things and marks by their names and ids. */
#include "playground/parts.h"

#include <string.h>

int game_body_named(const game *play, const char *name)
{
    for (int i = 0; i < play->body_count; i++)
        if (strcmp(play->bodies[i].name, name) == 0)
            return i;
    return NO_INDEX;
}

int game_body_of(const game *play, wits_id id)
{
    uint64_t key = wits_key(play->ai, id);
    return key & THING_KEY ? NO_INDEX : (int)key - 1;
}

int game_thing_of(const game *play, wits_id id)
{
    uint64_t key = wits_key(play->ai, id);
    return key & THING_KEY ? (int)(key - THING_KEY) - 1 : NO_INDEX;
}

/* A free slot keeps its name and id until it is used again, so what was removed a moment ago can still be named. */
const char *game_name_of(const game *play, wits_id id)
{
    int index = game_body_of(play, id);
    if (index != NO_INDEX)
        return play->bodies[index].name;
    for (int i = 0; id != WITS_NONE && i < play->thing_count; i++)
        if (play->things[i].id == id)
            return play->things[i].name;
    for (int i = 0; id != WITS_NONE && i < play->body_count; i++)
        if (play->bodies[i].id == id)
            return play->bodies[i].name;
    return NULL;
}

bool mark_answers_to(const game *play, const mark *marked, const char *name)
{
    const mention *meaning = marked->cast != NO_INDEX ? &play->rules->cast.items[marked->cast].name
                                                      : &play->rules->things.items[marked->thing_rule].name;
    return strcmp(marked->name, name) == 0 || strcmp(marked->kind, name) == 0 || strcmp(meaning->text, name) == 0;
}
