/* A world for tests of queries: one round pillar at the origin, and a moat that cannot be crossed. */
#ifndef WITS_TESTS_FIELD_H
#define WITS_TESTS_FIELD_H

#include "helpers/game.h"

enum {
    FIELD_MAX_OWED = 2048
};

typedef struct field {
    wits_world world;
    double pillar; /* its radius */
    double moat;   /* there is no route to anywhere deeper than this; 0 for no moat */
    bool y_is_up;
    int delay; /* ticks until a question is answered */
    size_t rays, paths;
    struct {
        wits_id ticket;
        bool is_ray;
        double answer;
        int due;
    } owed[FIELD_MAX_OWED];
    size_t owed_count;
    test_game *game;
    wits_id ada;
} field;

/* Starts the game with one blind agent of the character "asker", unless the script defines "main". */
void field_start(field *world, const char *script);
void field_ticks(field *world, int ticks);
wits_vec3 field_point(const field *world, double x, double depth, double height);
wits_id field_place(field *world, const char *name, const char *kind, wits_vec3 position);
bool field_is_clear(const field *world, wits_vec3 from, wits_vec3 to);
/* A route is half as long again where x is negative. */
double field_route(const field *world, wits_vec3 from, wits_vec3 to);

/* What agent:query gives in the next tick: the results with spaces between, or else "none: REASON". */
const char *field_ask(field *world, const char *query, wits_value subject);
/* The same, once it has had time for the game's answers. */
const char *field_settle(field *world, const char *query, wits_value subject);

#endif
