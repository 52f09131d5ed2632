#include "field.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static double depth_of(const field *world, wits_vec3 point)
{
    return world->y_is_up ? point.z : point.y;
}

wits_vec3 field_point(const field *world, double x, double depth, double height)
{
    return world->y_is_up ? wits_vec(x, height, depth) : wits_vec(x, depth, height);
}

bool field_is_clear(const field *world, wits_vec3 from, wits_vec3 to)
{
    double across = to.x - from.x;
    double down = depth_of(world, to) - depth_of(world, from);
    double share = -(from.x * across + depth_of(world, from) * down) / fmax(across * across + down * down, 1e-9);
    share = fmin(fmax(share, 0), 1);
    return hypot(from.x + across * share, depth_of(world, from) + down * share) >= world->pillar;
}

double field_route(const field *world, wits_vec3 from, wits_vec3 to)
{
    if (world->moat > 0 && depth_of(world, to) > world->moat)
        return INFINITY;
    return hypot(hypot(to.x - from.x, to.y - from.y), to.z - from.z) * (to.x < 0 ? 1.5 : 1);
}

static void owe(field *world, wits_id ticket, bool is_ray, double answer)
{
    assert_true(world->owed_count < FIELD_MAX_OWED);
    world->owed[world->owed_count].ticket = ticket;
    world->owed[world->owed_count].is_ray = is_ray;
    world->owed[world->owed_count].answer = answer;
    world->owed[world->owed_count++].due = world->delay;
}

static void cast_rays(void *user, wits_ray *rays, size_t count, size_t stride)
{
    field *world = user;
    world->rays += count;
    for (size_t i = 0; i < count; i++) {
        wits_ray *ray = WITS_AT(wits_ray, rays, stride, i);
        bool clear = field_is_clear(world, ray->from, ray->to);
        if (world->delay > 0)
            owe(world, ray->ticket, true, clear);
        else
            ray->answer = clear ? WITS_RAY_CLEAR : WITS_RAY_BLOCKED;
    }
}

static void find_path_costs(void *user, wits_path_query *queries, size_t count, size_t stride)
{
    field *world = user;
    world->paths += count;
    for (size_t i = 0; i < count; i++) {
        wits_path_query *query = WITS_AT(wits_path_query, queries, stride, i);
        if (world->delay > 0)
            owe(world, query->ticket, false, field_route(world, query->from, query->to));
        else
            query->cost = field_route(world, query->from, query->to);
    }
}

void field_start(field *world, const char *script)
{
    char whole[8192];
    snprintf(whole, sizeof whole,
             "%s\nwits.character 'asker' { senses = { sight = false }, on = { ask = function(agent, values)\n"
             "  local found, why = agent:query(values.query, values.subject)\n"
             "  for i, each in ipairs(found) do found[i] = tostring(each) end\n"
             "  agent.vars.answer = why and 'none: ' .. why or table.concat(found, ' ')\n"
             "end } }",
             script);
    wits_config config = wits_default_config();
    world->world = (wits_world){.size = sizeof world->world, .user = world};
    world->world.cast_rays = cast_rays;
    world->world.find_path_costs = find_path_costs;
    config.world = &world->world;
    config.up = world->y_is_up ? WITS_UP_Y : WITS_UP_Z;
    world->game = game_start(whole, &config);
    world->ada = game_agent(world->game, "ada", strstr(script, "wits.character 'main'") ? "main" : "asker");
}

void field_ticks(field *world, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        game_ticks(world->game, 1);
        size_t kept = 0;
        for (size_t i = 0; i < world->owed_count; i++) {
            if (--world->owed[i].due > 0)
                world->owed[kept++] = world->owed[i];
            else if (world->owed[i].is_ray)
                wits_answer_ray(world->game->ai, world->owed[i].ticket, world->owed[i].answer != 0);
            else
                wits_answer_path(world->game->ai, world->owed[i].ticket, world->owed[i].answer);
        }
        world->owed_count = kept;
    }
}

wits_id field_place(field *world, const char *name, const char *kind, wits_vec3 position)
{
    wits_id place = game_place(world->game, name, kind, 0, 0);
    wits_set_pose(world->game->ai, place, position, wits_vec(1, 0, 0));
    return place;
}

const char *field_ask(field *world, const char *query, wits_value subject)
{
    wits_table *values = wits_table_create(world->game->ai);
    wits_table_set(values, "query", wits_string(query));
    wits_table_set(values, "subject", subject);
    wits_signal(world->game->ai, world->ada, "ask", values);
    wits_table_release(values);
    field_ticks(world, 1);
    return wits_to_string(game_var(world->game, world->ada, "answer"), "(nothing)");
}

const char *field_settle(field *world, const char *query, wits_value subject)
{
    for (int tick = 0; tick < 20 * (world->delay + 1); tick++)
        field_ask(world, query, subject);
    return field_ask(world, query, subject);
}
