/* Ending a body's walk or act, and answering the command that began it. */
#include "playground/parts.h"

void walking_end(game *play, body *someone, const char *failure)
{
    if (!someone->walk.active)
        return;
    someone->walk.active = false;
    someone->last_order_failed = failure != NULL;
    if (someone->walk.order.command != WITS_NONE)
        wits_finish_with(play->ai, someone->walk.order.command, !failure, failure ? wits_string(failure) : wits_nil());
}

void walking_reroute(body *someone)
{
    someone->walk.next = someone->walk.count;
    someone->walk.is_whole = false;
}

void act_end(game *play, body *someone, const char *failure)
{
    act *current = &someone->act;
    if (!current->active)
        return;
    if (current->order.command != WITS_NONE)
        wits_finish_with(play->ai, current->order.command, !failure,
                         failure ? wits_string(failure) : wits_integer(current->affected));
    *current = (act){0};
    someone->last_order_failed = failure != NULL;
}

void game_halt(game *play, int who, const char *reason)
{
    walking_end(play, &play->bodies[who], reason);
    act_end(play, &play->bodies[who], reason);
}
