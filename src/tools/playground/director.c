/* Starting and stopping the director, and making and removing what it asks for. */
#include "playground/director.h"

#include "playground/internal.h"
#include "playground/route.h"

bool directing_start(game *play, wits_error *error)
{
    mention name = play->rules->director.name;
    if (!name.text)
        return true;
    if (!route_lay(play, error))
        return false;
    int players = 0;
    for (int i = 0; i < play->body_count; i++) {
        const cast_rule *cast = cast_of(play, &play->bodies[i]);
        players += cast->player;
        if (cast->player && wits_set_player(play->ai, play->bodies[i].id, true) != WITS_OK)
            return game_refuse(error, cast->name.where, "%s", wits_last_error(play->ai));
    }
    if (players == 0)
        return game_refuse(error, name.where, "a director needs someone on the level with `player = true`");
    return wits_set_director(play->ai, name.text) == WITS_OK ||
           game_refuse(error, name.where, "%s", wits_last_error(play->ai));
}

/* Agents only follow. Once the scripted bodies are dead, nobody will get any farther. */
static bool is_leaderless(const game *play)
{
    bool had_leader = false;
    for (const mark *each = play->marks; each < play->marks + play->mark_count; each++) {
        const cast_rule *cast = each->cast == NO_INDEX ? NULL : &play->rules->cast.items[each->cast];
        if (!cast || !cast->player || cast->character.text)
            continue;
        if (play->bodies[each->index].life == BODY_ALIVE && play->bodies[each->index].cast == each->cast)
            return false;
        had_leader = true;
    }
    return had_leader;
}

void directing_judge(game *play)
{
    int living = 0;
    int arrived = 0;
    for (const body *each = play->bodies; each < play->bodies + play->body_count; each++) {
        if (each->life != BODY_ALIVE || !cast_of(play, each)->player)
            continue;
        living++;
        arrived += point_distance(each->position, play->route.finish) <= play->rules->director.safe &&
                   wits_grid_ray_is_clear(play->grid, WITS_RAY_SIGHT, point_raised(each->position, 1.5),
                                          point_raised(play->route.finish, 1.5));
    }
    if ((arrived < living && !is_leaderless(play)) || !isinf(play->decided_at))
        return;
    play->decided_at = play->time;
    play->route.arrived = arrived;
    wits_set_director(play->ai, NULL);
}

static wits_id spawn(game *play, const wits_event *event)
{
    int cast = scenario_find(play->rules, RULE_CAST, event->name);
    int rule = scenario_find(play->rules, RULE_THING, event->name);
    point at = point_under(event->position);
    if (cast != NO_INDEX) {
        point facing = {random_fraction(&play->random) - 0.5, 0};
        facing.y = random_fraction(&play->random) - 0.5;
        int made = game_spawn_body(play, cast, at, facing);
        return made == NO_INDEX ? WITS_NONE : play->bodies[made].id;
    }
    if (rule != NO_INDEX) {
        int made = game_spawn_thing(play, rule, at);
        return made == NO_INDEX ? WITS_NONE : play->things[made].id;
    }
    wits_error error;
    game_refuse(&error, play->rules->director.name.where,
                "the director spawns \"%s\", which is no cast member or thing", event->name);
    wits_report_error(play->ai, error.message);
    return WITS_NONE;
}

void directing_take(game *play, const wits_event *event)
{
    if (event->type == WITS_EVENT_SPAWN) {
        wits_id made = spawn(play, event);
        wits_finish_with(play->ai, event->command, made != WITS_NONE, wits_reference(made));
    }
    if (event->type != WITS_EVENT_DESPAWN)
        return;
    int who = game_body_of(play, event->object);
    int what = game_thing_of(play, event->object);
    if (who != NO_INDEX)
        body_remove(play, &play->bodies[who]);
    else if (what != NO_INDEX)
        thing_remove(play, &play->things[what]);
}
