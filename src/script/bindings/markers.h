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

/* "shared" if the callback is wits.shared itself, and so on. NULL for any other function. */
const char *wits_bind_uncalled_marker(lua_State *lua, const callback *function);

#endif
