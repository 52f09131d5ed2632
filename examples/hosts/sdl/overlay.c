#include "overlay.h"

#include <SDL2_gfxPrimitives.h>

enum {
    MOST_POINTS = 64
};

/* This function alone gives a complete picture, because Wits draws circles, sectors and markers as lines. */
static void draw_line(void *renderer, const wits_pen *pen, wits_vec3 from, wits_vec3 to)
{
    lineRGBA(renderer, pixels(from.x), pixels(from.y), pixels(to.x), pixels(to.y), RGBA(pen->color));
}

static void draw_polygon(void *renderer, const wits_pen *pen, const wits_vec3 *points, size_t count)
{
    Sint16 xs[MOST_POINTS], ys[MOST_POINTS];
    int used = count < MOST_POINTS ? (int)count : MOST_POINTS;
    for (int i = 0; i < used; i++) {
        xs[i] = pixels(points[i].x);
        ys[i] = pixels(points[i].y);
    }
    (pen->filled ? filledPolygonRGBA : polygonRGBA)(renderer, xs, ys, used, RGBA(pen->color));
}

static void draw_meter(void *renderer, const wits_pen *pen, wits_vec3 position, double share)
{
    Sint16 left = pixels(position.x - 0.5), top = pixels(position.y - 0.7), bottom = pixels(position.y - 0.5);
    rectangleRGBA(renderer, left, top, pixels(position.x + 0.5), bottom, RGBA(pen->color));
    boxRGBA(renderer, left, top, pixels(position.x - 0.5 + share), bottom, RGBA(pen->color));
}

static void draw_text(void *renderer, const wits_pen *pen, wits_vec3 position, const char *text)
{
    double width = (double)SDL_strlen(text) * LETTER / PIXELS;
    double left = fmax(0, fmin(position.x - width / 2, LEVEL_WIDTH - width));
    double top = position.y + (pen->layer == WITS_LAYER_SPEECH ? -1.2 : 0.5);
    boxRGBA(renderer, pixels(left), pixels(top - 0.08), pixels(left + width), pixels(top + 0.35), 0, 0, 0, 170);
    stringRGBA(renderer, pixels(left), pixels(top), text, RGBA(pen->color));
}

void overlay_draw(SDL_Renderer *renderer, wits_runtime *ai, uint64_t layers, wits_id selected)
{
    wits_drawer drawer = wits_default_drawer();
    drawer.user = renderer;
    drawer.line = draw_line;
    drawer.polygon = draw_polygon;
    drawer.meter = draw_meter;
    drawer.text = draw_text;
    drawer.layers = layers;
    drawer.selected = selected;
    wits_draw(ai, &drawer);
}
