/* What passes between teammates without being seen: a beacon's news, and the orders of a player. */
#include "playground/internal.h"

#include <string.h>

bool team_listens(const game *play, const body *listener, const body *speaker)
{
    const char *team = cast_of(play, speaker)->team;
    const char *other = cast_of(play, listener)->team;
    return listener != speaker && listener->life == BODY_ALIVE && listener->is_agent && team && other &&
           strcmp(team, other) == 0;
}

/* A memory type that the scripts lack is the designer's mistake, and is reported as an error. */
static void tell(game *play, const body *listener, const wits_memory_def *news, const char *where)
{
    if (wits_remember(play->ai, listener->id, news, NULL) == WITS_OK)
        return;
    wits_error error;
    game_refuse(&error, where, "%s", wits_last_error(play->ai));
    wits_report_error(play->ai, error.message);
}

static void signal_beacon(game *play, const body *someone)
{
    const cast_rule *cast = cast_of(play, someone);
    wits_value facing = wits_vector(point_raised(someone->facing, 0));
    wits_table *props = readings_table(play, someone);
    if (!props || wits_table_set(props, "facing", facing) != WITS_OK)
        play->fault = "out of memory";
    wits_set_prop(play->ai, someone->id, "facing", facing);
    wits_memory_def news = wits_default_memory_def();
    news.type = cast->beacon.memory.text;
    news.about = someone->id;
    news.position = point_raised(someone->position, 0);
    news.props = props;
    news.lasts = 1 + 2 * cast->beacon.every; /* so that it ends soon after the body dies */
    for (const body *each = play->bodies; props && each < play->bodies + play->body_count; each++)
        if (team_listens(play, each, someone))
            tell(play, each, &news, cast->beacon.memory.where);
    wits_table_release(props);
}

void team_signal_beacons(game *play)
{
    for (const body *each = play->bodies; each < play->bodies + play->body_count; each++) {
        const struct cast_beacon *beacon = &cast_of(play, each)->beacon;
        if (each->life != BODY_ALIVE || !beacon->memory.text)
            continue;
        int64_t ticks = (int64_t)fmax(floor(beacon->every / play->step_seconds + MOMENT), 1);
        if ((play->tick - 1) % ticks == 0)
            signal_beacon(play, each);
    }
}

void game_give_order(game *play, int who, const team_order *order)
{
    const body *speaker = &play->bodies[who];
    wits_memory_def news = wits_default_memory_def();
    news.type = "order";
    news.kind = order->kind;
    news.source = speaker->id;
    news.about = order->thing == NO_INDEX ? WITS_NONE : play->things[order->thing].id;
    news.position = point_raised(order->position, 0);
    for (const body *each = play->bodies; each < play->bodies + play->body_count; each++)
        if (team_listens(play, each, speaker) && (!order->to || strcmp(order->to, each->name) == 0))
            tell(play, each, &news, cast_of(play, speaker)->name.where);
}
