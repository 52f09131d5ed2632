/* Writing packets. */
#include "inspector/packet.h"

#include <math.h>
#include <string.h>

#include "support/array.h"

enum {
    SHAPES_PER_LAYER = 3000,
    PEN_NUMBERS = 4,
    STYLE_FILLED = 1,
    STYLE_DASHED = 2
};

void packet_add_string(text *out, const char *string)
{
    wits_text_add_bytes(out, string ? string : "", string ? strlen(string) + 1 : 1);
}

static void add_numbers(packet *out, const double *numbers, size_t count)
{
    wits_text_add_bytes(&out->numbers, numbers, count * sizeof *numbers);
}

void packet_add(packet *out, record_type type, const double *numbers, size_t count)
{
    add_numbers(out, (const double[]){type, (double)count}, 2);
    add_numbers(out, numbers, count);
}

static void add_point(packet *out, wits_vec3 point)
{
    add_numbers(out, (const double[]){point.x, projection_down(out->view, point)}, 2);
}

/* Whether anything within `radius` of the box round those points may be in the window. */
static bool is_in_window(const packet *out, const wits_vec3 *points, size_t count, double radius)
{
    page_box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        double y = projection_down(out->view, points[i]);
        box = (page_box){fmin(box.left, points[i].x), fmin(box.top, y), fmax(box.right, points[i].x),
                         fmax(box.bottom, y)};
    }
    return box.right + radius >= out->window.left && box.left - radius <= out->window.right &&
           box.bottom + radius >= out->window.top && box.top - radius <= out->window.bottom;
}

/* Each layer has its own quota of shapes, so that one huge layer does not crowd out those drawn after it. */
static bool has_room(packet *out, const wits_pen *pen)
{
    size_t layer = 0;
    while (layer + 1 < PACKET_LAYERS && (unsigned)pen->layer >> layer > 1)
        layer++;
    bool fits = out->shapes[layer]++ < SHAPES_PER_LAYER;
    out->is_clipped |= !fits;
    return fits;
}

/* Where a shape lies: within `radius` of the box round its points. */
typedef struct extent {
    const wits_vec3 *points;
    size_t count;
    double radius;
} extent;

/* Starts a record, at the first point. If this returns true, the caller adds `count` more numbers. */
static bool begin(packet *out, const wits_pen *pen, record_type type, extent at, size_t count)
{
    out->view->is_y_up |= pen->up.y > pen->up.z;
    bool is_kept = type == RECORD_MARKER || (pen->object && pen->object == out->favourite);
    if (!is_kept &&
        ((out->has_window && !is_in_window(out, at.points, at.count, fabs(at.radius))) || !has_room(out, pen)))
        return false;
    int style = (pen->filled ? STYLE_FILLED : 0) | (pen->dashed ? STYLE_DASHED : 0);
    const double head[] = {type, (double)(PEN_NUMBERS + 2 + count), pen->layer, pen->color, style, (double)pen->object};
    add_numbers(out, head, COUNT_OF(head));
    add_point(out, at.points[0]);
    packet_add_string(&out->text, pen->what);
    return true;
}

static void add_line(void *user, const wits_pen *pen, wits_vec3 from, wits_vec3 to)
{
    if (begin(user, pen, RECORD_LINE, (extent){(const wits_vec3[]){from, to}, 2, 0}, 2))
        add_point(user, to);
}

static void add_circle(void *user, const wits_pen *pen, wits_vec3 center, double radius)
{
    if (begin(user, pen, RECORD_CIRCLE, (extent){&center, 1, radius}, 1))
        add_numbers(user, &radius, 1);
}

static void add_sector(void *user, const wits_pen *pen, wits_vec3 center, wits_vec3 facing, double radius,
                       double degrees)
{
    if (!begin(user, pen, RECORD_SECTOR, (extent){&center, 1, radius}, 4))
        return;
    add_point(user, facing);
    add_numbers(user, (const double[]){radius, degrees}, 2);
}

static void add_polygon(void *user, const wits_pen *pen, const wits_vec3 *points, size_t count)
{
    if (count == 0 || !begin(user, pen, RECORD_POLYGON, (extent){points, count, 0}, 2 * (count - 1)))
        return;
    for (size_t i = 1; i < count; i++)
        add_point(user, points[i]);
}

static void add_marker(void *user, const wits_pen *pen, wits_vec3 position, wits_vec3 facing, double radius)
{
    if (!begin(user, pen, RECORD_MARKER, (extent){&position, 1, radius}, 3))
        return;
    add_point(user, facing);
    add_numbers(user, &radius, 1);
}

static void add_meter(void *user, const wits_pen *pen, wits_vec3 position, double share)
{
    if (begin(user, pen, RECORD_METER, (extent){&position, 1, 0}, 1))
        add_numbers(user, &share, 1);
}

static void add_text(void *user, const wits_pen *pen, wits_vec3 position, const char *label)
{
    packet *out = user;
    if (begin(out, pen, RECORD_TEXT, (extent){&position, 1, 0}, 0))
        packet_add_string(&out->text, label);
}

wits_drawer packet_drawer(packet *out)
{
    wits_drawer drawer = wits_default_drawer();
    drawer.user = out;
    drawer.line = add_line;
    drawer.circle = add_circle;
    drawer.sector = add_sector;
    drawer.polygon = add_polygon;
    drawer.marker = add_marker;
    drawer.meter = add_meter;
    drawer.text = add_text;
    return drawer;
}

void packet_send(packet *out, json_t *json, exchange *request)
{
    size_t count = out->numbers.length / sizeof(double);
    const double sizes[] = {(double)count, (double)out->text.length};
    wits_text_add_bytes(&request->body, sizes, sizeof sizes);
    wits_text_add_bytes(&request->body, out->numbers.characters, out->numbers.length);
    wits_text_add_bytes(&request->body, out->text.characters, out->text.length);
    exchange_answer(request, json);
    request->type = "application/octet-stream";
    request->body.failed |= out->numbers.failed || out->text.failed;
    wits_text_clear(&out->numbers);
    wits_text_clear(&out->text);
    *out = (packet){.numbers = out->numbers, .text = out->text, .view = out->view};
}

void packet_dispose(packet *out)
{
    wits_text_dispose(&out->numbers);
    wits_text_dispose(&out->text);
}
