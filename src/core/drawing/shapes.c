/* Handing shapes to the game, as lines where it has no function for them. */
#include "core/drawing/internal.h"

#include "support/portable_math.h"

#define DEGREES_PER_SEGMENT 15.0
#define METER_HEIGHT 1.0 /* metres */

wits_vec3 wits_sketch_level(const sketch *page, wits_vec3 direction)
{
    wits_vec3 up = page->pen.up;
    return vec_unit(vec_sub(direction, vec_scale(up, vec_dot(direction, up))), wits_vec(1, 0, 0));
}

void wits_sketch_line(const sketch *page, wits_vec3 from, wits_vec3 to)
{
    if (page->drawer.line)
        page->drawer.line(page->drawer.user, &page->pen, from, to);
}

static void trace_sector(const sketch *page, wits_vec3 center, wits_vec3 facing, double radius, double degrees)
{
    if (!page->drawer.line)
        return;
    wits_vec3 aside = vec_cross(page->pen.up, facing);
    int segments = (int)clamp(ceil(degrees / DEGREES_PER_SEGMENT), 1, 360 / DEGREES_PER_SEGMENT);
    wits_vec3 last = center;
    for (int i = 0; i <= segments; i++) {
        double angle = ((double)i / segments - 0.5) * degrees * RADIANS_PER_DEGREE;
        wits_vec3 toward = vec_add(vec_scale(facing, wits_math_cos(angle)), vec_scale(aside, wits_math_sin(angle)));
        wits_vec3 next = vec_add(center, vec_scale(toward, radius));
        if (i > 0 || degrees < 360)
            wits_sketch_line(page, last, next);
        last = next;
    }
    if (degrees < 360)
        wits_sketch_line(page, last, center);
}

void wits_sketch_circle(const sketch *page, wits_vec3 center, double radius)
{
    if (page->drawer.circle)
        page->drawer.circle(page->drawer.user, &page->pen, center, radius);
    else
        trace_sector(page, center, wits_vec(1, 0, 0), radius, 360);
}

void wits_sketch_sector(const sketch *page, wits_vec3 center, wits_vec3 facing, double radius, double degrees)
{
    if (page->drawer.sector)
        page->drawer.sector(page->drawer.user, &page->pen, center, facing, radius, degrees);
    else
        trace_sector(page, center, facing, radius, degrees);
}

void wits_sketch_polygon(const sketch *page, const wits_vec3 *points, size_t count)
{
    if (page->drawer.polygon)
        page->drawer.polygon(page->drawer.user, &page->pen, points, count);
    else
        for (size_t i = 0; i < count; i++)
            wits_sketch_line(page, points[i], points[(i + 1) % count]);
}

void wits_sketch_marker(const sketch *page, wits_vec3 position, wits_vec3 facing, double radius)
{
    facing = wits_sketch_level(page, facing);
    if (page->drawer.marker) {
        page->drawer.marker(page->drawer.user, &page->pen, position, facing, radius);
        return;
    }
    wits_sketch_circle(page, position, radius);
    wits_sketch_line(page, position, vec_add(position, vec_scale(facing, 2 * radius)));
}

/* As a line it stands upright, so that it reads the same from every side. */
void wits_sketch_meter(const sketch *page, wits_vec3 position, double share)
{
    if (page->drawer.meter)
        page->drawer.meter(page->drawer.user, &page->pen, position, share);
    else
        wits_sketch_line(page, position, sketch_above(page, position, share * METER_HEIGHT));
}

void wits_sketch_text(const sketch *page, wits_vec3 position, const char *words)
{
    if (page->drawer.text && words)
        page->drawer.text(page->drawer.user, &page->pen, position, words);
}

void wits_sketch_words(sketch *page, wits_vec3 position)
{
    page->lost_words |= page->words.failed;
    wits_sketch_text(page, position, text_string(&page->words));
    wits_text_clear(&page->words);
}
