/* Markers: wits.arg, wits.at_least(1) and the like, which only stand for something in a definition. */
#ifndef WITS_BINDINGS_MARKERS_H
#define WITS_BINDINGS_MARKERS_H

#include "script/bindings/bindings.h"

/* Its arguments are its user values. */
typedef struct marker_userdata {
    uint32_t sort;
    int argument_count;
    const char *name;
} marker_userdata;

#endif
