/* The callbacks that are not generated, because a Callable cannot take or give their arguments as C has them. */
#include "binding.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- The world. A Callable that fails gives the answers of open ground, as in wits.host ---- */

static bool has_answers(gd_call *call, size_t count)
{
    /* The message has no numbers, so that it is the same each time and is reported once. */
    size_t length = SIZE_MAX;
    gd_read_list(call, &call->result, "the result", 1, &length);
    if (length != count)
        gd_fail(call, WITS_INVALID, "the result must have one element for each in the batch");
    return call->status == WITS_OK;
}

void gd_call_world_cast_rays(void *user, wits_ray *rays, size_t count, size_t stride)
{
    gd_call call;
    gd_invoke(&call, gd_find_slot(user, "world.cast_rays"), (variant[]){gd_ray_columns(rays, count, stride)}, 1);
    bool answered = has_answers(&call, count);
    for (size_t i = 0; i < count; i++) {
        variant each = answered ? gd_at(&call.result, i) : (variant){0};
        int64_t answer = gd_read_integer(&call, &each, "each answer", WITS_RAY_PENDING, WITS_RAY_BLOCKED);
        WITS_AT(wits_ray, rays, stride, i)->answer = call.status == WITS_OK ? (wits_ray_answer)answer : WITS_RAY_CLEAR;
        gd_drop(&each);
    }
    gd_end(&call);
}

void gd_call_world_find_path_costs(void *user, wits_path_query *queries, size_t count, size_t stride)
{
    gd_call call;
    variant batch = gd_path_query_columns(queries, count, stride);
    gd_invoke(&call, gd_find_slot(user, "world.find_path_costs"), &batch, 1);
    bool answered = has_answers(&call, count);
    for (size_t i = 0; i < count; i++) {
        wits_path_query *query = WITS_AT(wits_path_query, queries, stride, i);
        variant each = answered ? gd_at(&call.result, i) : (variant){0};
        query->cost = gd_read_number(&call, &each, "each cost");
        double x = query->to.x - query->from.x, y = query->to.y - query->from.y, z = query->to.z - query->from.z;
        if (call.status != WITS_OK)
            query->cost = sqrt(x * x + y * y + z * z);
        gd_drop(&each);
    }
    gd_end(&call);
}

size_t gd_call_world_find_steps(void *user, wits_id agent, wits_vec3 from, wits_vec3 *steps, size_t capacity)
{
    gd_call call;
    variant arguments[] = {gd_integer((int64_t)agent), gd_vector(from)};
    gd_invoke(&call, gd_find_slot(user, "world.find_steps"), arguments, 2);
    size_t count = SIZE_MAX;
    gd_read_list(&call, &call.result, "the result", 1, &count);
    count = count < capacity ? count : capacity;
    for (size_t i = 0; i < count; i++) {
        variant each = gd_at(&call.result, i);
        steps[i] = gd_read_vector(&call, &each, "each step");
        gd_drop(&each);
    }
    gd_end(&call);
    return call.status == WITS_OK ? count : 0;
}

/* ---- The runtime ---- */

/* Godot shows the file and line of a message such as "res://ai/guard.lua:12: ..." as the error's source. */
static void print_script_error(const char *message)
{
    char file[512] = "addons/wits";
    long line = 0;
    for (const char *colon = strchr(message, ':'); colon && line == 0; colon = strchr(colon + 1, ':')) {
        char *end = NULL;
        long number = strtol(colon + 1, &end, 10);
        if (number > 0 && number <= INT32_MAX && *end == ':') {
            snprintf(file, sizeof file, "%.*s", (int)(colon - message), message);
            line = number;
        }
    }
    godot.print_error(message, "Lua", file, (int32_t)line, false);
}

void gd_call_config_log(void *user, wits_log_level level, const char *message)
{
    gd_object *runtime = user;
    const gd_slot *slot = gd_find_slot(runtime, "config.log");
    runtime->errors_logged += level == WITS_LOG_ERROR;
    /* What the Callable itself causes goes to Godot's output, or it could call itself without end. */
    if (slot && !runtime->is_logging) {
        gd_call call;
        runtime->is_logging = true;
        gd_invoke(&call, slot, (variant[]){gd_integer(level), gd_string(message)}, 2);
        gd_end(&call);
        runtime->is_logging = false;
        if (call.status == WITS_OK)
            return;
    }
    if (level == WITS_LOG_ERROR)
        print_script_error(message);
    else
        gd_print(message);
}

bool gd_call_config_read_scripts(void *user, const char *root, wits_add_script_fn add, void *list)
{
    gd_call call;
    gd_invoke(&call, gd_find_slot(user, "config.read_scripts"), (variant[]){gd_string(root)}, 1);
    for (gd_entry entry = {0}; gd_next_entry(&call, &call.result, "the result", &entry);) {
        const char *text = gd_read_string(&call, &entry.value, entry.key);
        add(list, entry.key, text, strlen(text));
    }
    gd_end(&call);
    return call.status == WITS_OK;
}

bool gd_call_game_fn(void *user, wits_id agent, const wits_value *args, size_t count, wits_value *result)
{
    const gd_slot *slot = user;
    variant arguments[] = {gd_integer((int64_t)agent), gd_list(GD_ARRAY, count)};
    for (size_t i = 0; i < count; i++)
        gd_set_at(&arguments[1], i, gd_value(args[i]));
    gd_call call;
    gd_invoke(&call, slot, arguments, 2);
    *result = gd_end_with_value(&call, slot->owner, gd_read_value(&call, &call.result, "the result"));
    return call.status == WITS_OK;
}
