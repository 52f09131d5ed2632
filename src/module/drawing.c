/* ai:draw. A picture is returned as a list, so no Lua runs while it is drawn. */
#include "host.h"

#include <wits/drawing.h>

typedef struct picture {
    wits_runtime *runtime;
    wits_table *shapes;
    wits_table *shape; /* the one being written; each is copied into the list */
    bool failed;
} picture;

static void set(picture *page, const char *name, wits_value value)
{
    page->failed |= !page->shape || wits_table_set(page->shape, name, value) != WITS_OK;
}

static void append(picture *page, wits_table *list, wits_value value)
{
    page->failed |= !list || wits_table_put(list, wits_integer((int64_t)wits_table_count(list) + 1), value) != WITS_OK;
}

static picture *begin(void *user, const wits_pen *pen, const char *type, wits_vec3 position)
{
    picture *page = user;
    int layer = 0;
    while ((unsigned)pen->layer >> layer > 1)
        layer++;
    page->shape = wits_table_create(page->runtime);
    set(page, "type", wits_string(type));
    set(page, "layer", wits_string(host_layer_names[layer]));
    set(page, "what", wits_string(pen->what));
    set(page, "color", wits_integer(pen->color));
    set(page, "filled", wits_boolean(pen->filled));
    set(page, "dashed", wits_boolean(pen->dashed));
    set(page, "object", pen->object ? wits_reference(pen->object) : wits_nil());
    set(page, "position", wits_vector(position));
    return page;
}

static void end_with(picture *page, const char *name, wits_value value)
{
    set(page, name, value);
    append(page, page->shapes, wits_nested(page->shape));
    wits_table_release(page->shape);
}

static void add_line(void *user, const wits_pen *pen, wits_vec3 from, wits_vec3 to)
{
    end_with(begin(user, pen, "line", from), "to", wits_vector(to));
}

static void add_circle(void *user, const wits_pen *pen, wits_vec3 center, double radius)
{
    end_with(begin(user, pen, "circle", center), "radius", wits_number(radius));
}

static void add_sector(void *user, const wits_pen *pen, wits_vec3 center, wits_vec3 facing, double radius,
                       double degrees)
{
    picture *page = begin(user, pen, "sector", center);
    set(page, "facing", wits_vector(facing));
    set(page, "radius", wits_number(radius));
    end_with(page, "degrees", wits_number(degrees));
}

static void add_polygon(void *user, const wits_pen *pen, const wits_vec3 *points, size_t count)
{
    picture *page = begin(user, pen, "polygon", points[0]);
    wits_table *corners = wits_table_create(page->runtime);
    for (size_t i = 0; i < count; i++)
        append(page, corners, wits_vector(points[i]));
    end_with(page, "points", wits_nested(corners));
    wits_table_release(corners);
}

static void add_marker(void *user, const wits_pen *pen, wits_vec3 position, wits_vec3 facing, double radius)
{
    picture *page = begin(user, pen, "marker", position);
    set(page, "facing", wits_vector(facing));
    end_with(page, "radius", wits_number(radius));
}

static void add_meter(void *user, const wits_pen *pen, wits_vec3 position, double share)
{
    end_with(begin(user, pen, "meter", position), "share", wits_number(share));
}

static void add_text(void *user, const wits_pen *pen, wits_vec3 position, const char *text)
{
    end_with(begin(user, pen, "text", position), "text", wits_string(text));
}

uint64_t host_layers(host_call *call, int list, const char *field)
{
    host_check_type(call, list, field, LUA_TTABLE);
    uint64_t layers = 0;
    for (lua_Integer i = 1; lua_rawgeti(call->lua, list, i) != LUA_TNIL; lua_pop(call->lua, 1), i++)
        layers |= host_read_layer(call, -1, field);
    return layers;
}

int host_ai_draw(host_call *call)
{
    wits_drawer drawer = lua_isnil(call->lua, 2) ? wits_default_drawer() : host_read_drawer(call, 2, "options");
    picture page = {call->runtime, wits_table_create(call->runtime), NULL, false};
    drawer.user = &page;
    drawer.line = add_line;
    drawer.circle = add_circle;
    drawer.sector = add_sector;
    drawer.polygon = add_polygon;
    drawer.marker = add_marker;
    drawer.meter = add_meter;
    drawer.text = add_text;
    wits_status status = wits_draw(call->runtime, &drawer);
    if (status == WITS_OK && !page.failed)
        return host_table_result(call, page.shapes);
    wits_table_release(page.shapes);
    return status == WITS_OK ? host_fail(call, "out of memory") : host_result(call, status);
}
