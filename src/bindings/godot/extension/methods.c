/* The methods that are not generated. src/api/godot/methods.lua declares them. */
#include "binding.h"

#include "support/clock.h"

#include <stdio.h>
#include <string.h>

void gd_method_close(gd_call *call)
{
    if (gd_ready(call))
        gd_check(call, gd_close(call->self));
}

/* ---- WitsRuntime ---- */

const wits_world *gd_read_world_or_grid(gd_call *call, const variant *value, const char *label)
{
    if (godot.variant_get_type(value) == GD_OBJECT) {
        wits_grid *grid = gd_read_object(call, value, label, &gd_grid_class);
        return grid ? wits_grid_world(grid) : NULL;
    }
    wits_world world = gd_read_world(call, value, label);
    return gd_keep(call, &world, sizeof world);
}

void gd_method_create(gd_call *call)
{
    gd_begin_object(call, &gd_runtime_class);
    wits_config config = gd_read_config(call, gd_argument(call, 0), "config");
    if (!gd_ready(call))
        return;
    variant has_up = gd_send(gd_argument(call, 0), "has", (variant[]){gd_string("up")}, 1, NULL);
    bool has_grid = call->given_count > 0;
    if (!gd_read_boolean(call, &has_up, "up"))
        config.up = has_grid && config.world ? wits_grid_up(config.world->user) : WITS_UP_Y;
    if (!config.read_scripts && gd_is_godot_path(config.scripts))
        config.read_scripts = gd_read_project_scripts;
    if (config.read_scripts == gd_read_project_scripts && !gd_find_project_scripts(call, config.scripts)) {
        gd_fail(call, WITS_FILE_ERROR, "%s: no such file or folder. To export scripts, enable the Wits plugin",
                config.scripts);
        return;
    }
    config.log = gd_call_config_log;
    wits_error error = {0};
    gd_finish_object(call, wits_create(&config, &error), &error);
}

void gd_method_open_error(gd_call *call)
{
    call->result = gd_string(gd_open_error());
}

void gd_method_id(gd_call *call)
{
    wits_id id = gd_read_bits(call, gd_argument(call, 0), "id");
    call->result = gd_wrap(GD_RID, &id);
}

void gd_method_register(gd_call *call)
{
    const char *name = gd_read_string(call, gd_argument(call, 0), "name");
    size_t size = sizeof "wits.game." + strlen(name);
    char *slot_name = gd_room(call, size, 1);
    if (!slot_name)
        return;
    snprintf(slot_name, size, "wits.game.%s", name);
    gd_slot *slot = gd_read_callable(call, gd_argument(call, 1), slot_name);
    if (gd_ready(call))
        gd_check(call, wits_register(call->runtime, name, slot ? gd_call_game_fn : NULL, slot));
}

static uint64_t read_clock(void *user)
{
    (void)user;
    return wits_clock_nanoseconds();
}

void gd_method_set_clock(gd_call *call)
{
    bool on = gd_read_boolean(call, gd_argument(call, 0), "on");
    if (gd_ready(call))
        gd_check(call, wits_set_clock(call->runtime, on ? read_clock : NULL, NULL));
}

static const wits_event *take_event(gd_call *call)
{
    const wits_event *event = wits_next_event(call->runtime);
    for (const gd_link *link = call->self->dependents; event && link; link = link->next)
        if (link->dependent->class == &gd_inspector_class)
            wits_inspector_note(link->dependent->handle, event);
    return event;
}

void gd_method_next_event(gd_call *call)
{
    const wits_event *event = gd_ready(call) ? take_event(call) : NULL;
    if (event)
        call->result = gd_make_event(event);
}

void gd_method_events(gd_call *call)
{
    uint64_t types = call->count > 0 ? gd_read_bits(call, gd_argument(call, 0), "types") : UINT64_MAX;
    if (!gd_ready(call))
        return;
    call->result = gd_empty(GD_ARRAY);
    for (const wits_event *event = take_event(call); event; event = take_event(call))
        if (types >> event->type & 1)
            gd_append(&call->result, gd_make_event(event));
}

typedef struct line_sketch {
    variant points, colors, labels;
    size_t count, capacity;
} line_sketch;

static void resize(line_sketch *sketch, size_t capacity)
{
    sketch->capacity = capacity;
    gd_send(&sketch->points, "resize", (variant[]){gd_integer((int64_t)capacity)}, 1, NULL);
    gd_send(&sketch->colors, "resize", (variant[]){gd_integer((int64_t)capacity)}, 1, NULL);
}

static void add_line(void *user, const wits_pen *pen, wits_vec3 from, wits_vec3 to)
{
    line_sketch *sketch = user;
    if (sketch->count == sketch->capacity)
        resize(sketch, 2 * sketch->capacity + 256);
    for (int end = 0; end < 2; end++, sketch->count++) {
        gd_set_at(&sketch->points, sketch->count, gd_vector(end ? to : from));
        gd_set_at(&sketch->colors, sketch->count, gd_color(pen->color));
    }
}

static void add_label(void *user, const wits_pen *pen, wits_vec3 position, const char *text)
{
    variant label = gd_make_pen(pen);
    gd_put(&label, "color", gd_color(pen->color));
    gd_put(&label, "position", gd_vector(position));
    gd_put(&label, "text", gd_string(text));
    gd_append(&((line_sketch *)user)->labels, label);
}

void gd_method_draw_lines(gd_call *call)
{
    wits_drawer drawer = wits_default_drawer();
    wits_drawer options = call->count > 0 ? gd_read_drawer(call, gd_argument(call, 0), "options") : drawer;
    if (options.line || options.circle || options.sector || options.polygon || options.marker || options.meter ||
        options.text)
        gd_fail(call, WITS_INVALID, "options may hold no Callable; those are for draw");
    if (!gd_ready(call))
        return;
    line_sketch sketch = {gd_empty(GD_PACKED_VECTOR3_ARRAY), gd_empty(GD_PACKED_COLOR_ARRAY), gd_empty(GD_ARRAY), 0, 0};
    options.user = &sketch;
    options.line = add_line;
    options.text = add_label;
    gd_check(call, wits_draw(call->runtime, &options));
    resize(&sketch, sketch.count);
    call->result = gd_empty(GD_DICTIONARY);
    gd_put(&call->result, "points", sketch.points);
    gd_put(&call->result, "colors", sketch.colors);
    gd_put(&call->result, "labels", sketch.labels);
}

/* ---- WitsReplay ---- */

void gd_method_replay_runtime(gd_call *call)
{
    gd_begin_object(call, &gd_runtime_class);
    if (!gd_ready(call))
        return;
    call->made->borrowed = true;
    gd_finish_object(call, call->runtime, NULL);
}
