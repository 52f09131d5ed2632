/* A packet: what changes every frame, in a form that costs little more than copying. page/packet.js reads it.
 *
 * It is the number of doubles and the number of bytes of text, as two doubles; those doubles; that text, as strings
 * that each end in a zero; and JSON. The doubles are records: a type, how many doubles follow, and those. Each record
 * takes its strings from the text in turn. Both ends are on one machine, so the byte order is its own. */
#ifndef WITS_INSPECTOR_PACKET_H
#define WITS_INSPECTOR_PACKET_H

#include "inspector/server.h"

#include <wits/drawing.h>

/* A shape starts with its layer, colour, style and object, and its first string is its pen's `what`. */
typedef enum record_type {
    RECORD_LINE,    /* x, y, x, y */
    RECORD_CIRCLE,  /* x, y, radius */
    RECORD_SECTOR,  /* x, y, facing x, facing y, radius, degrees */
    RECORD_POLYGON, /* x and y of each corner */
    RECORD_MARKER,  /* x, y, facing x, facing y, radius */
    RECORD_METER,   /* x, y, share */
    RECORD_TEXT,    /* x, y; and the text */
    RECORD_CELL,    /* no shape: column, row, value */
    RECORD_ENTRY    /* no shape: time, agent, value; and its type, who, name and detail */
} record_type;

/* How the world lies on the page, whose y grows downwards. */
typedef struct projection {
    bool is_y_up;
    bool has_level; /* a grid's rows go down the page; without one, z up has y going up it */
} projection;

/* In metres, as the page has them. */
typedef struct page_box {
    double left, top, right, bottom;
} page_box;

enum {
    PACKET_LAYERS = 32
};

typedef struct packet {
    text numbers, text;
    projection *view;  /* learns the up axis from the pens */
    wits_id favourite; /* whose shapes, like markers, are never left out */
    bool has_window;   /* so that what lies outside it is left out, apart from markers */
    page_box window;
    size_t shapes[PACKET_LAYERS];
    bool is_clipped; /* a layer had too many */
} packet;

/* Adds a string with its terminating zero, as a packet holds it. NULL is "". */
void packet_add_string(text *out, const char *string);

void packet_add(packet *out, record_type type, const double *numbers, size_t count);
/* A drawer whose shapes go into the packet. */
wits_drawer packet_drawer(packet *out);
/* Answers with it and with `json`, which it releases, and leaves the packet empty. */
void packet_send(packet *out, json_t *json, exchange *request);
void packet_dispose(packet *out);

/* A point's y on the page. */
static inline double projection_down(const projection *view, wits_vec3 point)
{
    if (view->is_y_up)
        return point.z;
    return view->has_level ? point.y : -point.y;
}

/* The point on the ground that lies at (x, y) on the page. */
static inline wits_vec3 projection_lift(const projection *view, double x, double y)
{
    return view->is_y_up ? wits_vec(x, 0, y) : wits_vec(x, view->has_level ? y : -y, 0);
}

#endif
