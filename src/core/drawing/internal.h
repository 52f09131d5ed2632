/* The state of one wits_draw call, and this folder's shared functions. The game's drawing callbacks may write memories
 * and move objects, so whatever is drawn is copied, or looked up again after each shape. */
#ifndef WITS_DRAWING_INTERNAL_H
#define WITS_DRAWING_INTERNAL_H

#include "core/drawing/drawing.h"

/* As 0xRRGGBB. */
enum {
    COLOR_PLAIN = 0xC9D3E0,
    COLOR_FAINT = 0x909DB3,
    COLOR_GOOD = 0x5FD68B,
    COLOR_WARY = 0xFFC94D,
    COLOR_BAD = 0xFF6262,
    COLOR_CALM = 0x9CC4FF,
    COLOR_SOUND = 0x4FD8D2,
    COLOR_BELIEF = 0xF08CE0,
    COLOR_SQUAD = 0xB39DFF
};

enum {
    TEAM_COLORS = 6
};

/* Metres. Wits is not told how large bodies are. */
#define BODY_RADIUS 0.4
#define HEAD_HEIGHT 2.0

typedef struct sketch {
    system_set of;
    wits_drawer drawer;
    wits_pen pen;
    wits_id selected;          /* a live agent, or WITS_NONE */
    symbol teams[TEAM_COLORS]; /* in the order of their first members */
    text words;
    bool lost_words;
} sketch;

/* Sets the pen for the next shapes. `opacity` is from 0 to 1. */
static inline wits_pen *sketch_pen(sketch *page, const char *what, uint32_t color, double opacity)
{
    page->pen.what = what;
    page->pen.color = color << 8 | (uint32_t)(clamp(opacity, 0, 1) * 255 + 0.5);
    page->pen.filled = page->pen.dashed = false;
    return &page->pen;
}

static inline wits_vec3 sketch_above(const sketch *page, wits_vec3 position, double metres)
{
    return vec_add(position, vec_scale(page->pen.up, metres));
}

static inline bool sketch_in_range(const sketch *page, wits_vec3 position)
{
    return vec_distance_squared(position, page->drawer.center) <= page->drawer.range * page->drawer.range;
}

/* Whether the present layer is wanted for what belongs to `owner`, who may be WITS_NONE, and lies at `position`. */
static inline bool sketch_wants(const sketch *page, wits_id owner, wits_vec3 position)
{
    if (owner && owner == page->selected)
        return true;
    return (page->drawer.layers & page->pen.layer) && sketch_in_range(page, position);
}

static inline uint32_t sketch_team_color(const sketch *page, symbol team)
{
    static const uint32_t colors[TEAM_COLORS] = {0x5AA9FF, 0xFF9152, 0x7ED957, 0xE879F9, 0xF4E04D, 0x4FD8D2};
    for (int i = 0; team && i < TEAM_COLORS; i++)
        if (page->teams[i] == team)
            return colors[i];
    return COLOR_PLAIN;
}

/* shapes.c: each goes to the drawer's own function, or else to its `line`. */
/* A direction projected onto the ground and normalised. */
wits_vec3 wits_sketch_level(const sketch *page, wits_vec3 direction);
void wits_sketch_line(const sketch *page, wits_vec3 from, wits_vec3 to);
void wits_sketch_circle(const sketch *page, wits_vec3 center, double radius);
void wits_sketch_sector(const sketch *page, wits_vec3 center, wits_vec3 facing, double radius, double degrees);
void wits_sketch_polygon(const sketch *page, const wits_vec3 *points, size_t count);
void wits_sketch_marker(const sketch *page, wits_vec3 position, wits_vec3 facing, double radius);
void wits_sketch_meter(const sketch *page, wits_vec3 position, double share);
/* NULL is no text. */
void wits_sketch_text(const sketch *page, wits_vec3 position, const char *words);
/* Draws the page's `words`, and empties them. */
void wits_sketch_words(sketch *page, wits_vec3 position);

/* Each of these draws one object's part of a layer. */

/* bodies.c */
void wits_sketch_body(sketch *page, const object *self);
void wits_sketch_name(sketch *page, const object *self);
void wits_sketch_speech(sketch *page, const object *self);

/* senses.c */
wits_aspect wits_sketch_aspect(const sketch *page, wits_id id);
/* 0 for the default stance. */
symbol wits_sketch_stance(const sketch *page, wits_id id);
void wits_sketch_sight(sketch *page, const object *self);
void wits_sketch_meters(sketch *page, const object *self);
void wits_sketch_sound(sketch *page, const object *self);
void wits_sketch_beliefs(sketch *page, const object *self);

/* plans.c */
void wits_sketch_plan(sketch *page, const object *self);
void wits_sketch_squad(sketch *page, const object *self);

/* places.c: each of these draws a whole layer. */
void wits_sketch_route(sketch *page);
void wits_sketch_places(sketch *page);
void wits_sketch_cover(sketch *page);
void wits_sketch_claims(sketch *page);

#endif
