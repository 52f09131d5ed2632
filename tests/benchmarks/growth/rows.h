/* Rows of the growth benchmark. Each scene is played at two scales, and Callgrind writes a count for each row. */
#ifndef WITS_TESTS_GROWTH_ROWS_H
#define WITS_TESTS_GROWTH_ROWS_H

#include "support/array.h"
#include "support/hash.h"
#include "support/text.h"

#include <wits/wits.h>

enum {
    THINK_TICKS = 6, /* in which every agent thinks once */
    USUAL_AGENTS = 100,
    MOST_AGENTS = 2000
};

/* The row is named for the first function of Wits in `expression`, which has to be true so that no refusal is counted.
 * `i` counts the repeats. What a game does for each of its agents is repeated for each, and so may not grow itself. */
#define REPEAT(times, expression)                                                                                      \
    do {                                                                                                               \
        row_begin(#expression);                                                                                        \
        for (uint32_t i = 0, row_repeats = (times); i < row_repeats; i++)                                              \
            require((expression), #expression);                                                                        \
        row_end(#expression);                                                                                          \
    } while (0)
#define ONCE(expression) REPEAT(1, expression)
#define ONCE_VOID(call) ONCE((call, true))

void row_begin(const char *label);
void row_end(const char *label);
/* Counts each stage of the ticks between these. */
void stages_begin(wits_runtime *ai);
void stages_end(void);
/* Ends the program unless it `holds`. */
void require(bool holds, const char *what);

static inline bool released(wits_table *table)
{
    wits_table_release(table);
    return table != NULL;
}

/* A game that answers its commands a quarter of a second later. */
typedef struct crowd_game {
    wits_runtime *ai;
    wits_config config;
    text script;
    random_stream dice;
    wits_id agents[MOST_AGENTS];
    wits_vec3 positions[MOST_AGENTS];
    uint32_t count, ticks;
    ARRAY(wits_id) commands;
    double side; /* metres */
} crowd_game;

/* The caller adds to `script` and `config`, and then calls wits_create or crowd_load. */
crowd_game *crowd_begin(const char *script);
void crowd_load(crowd_game *game);
void crowd_end(crowd_game *game);
wits_vec3 crowd_random_point(crowd_game *game);
void crowd_add(crowd_game *game, const char *character, const char *team, wits_vec3 position);
/* A tick in which `shots` of the agents make a noise. */
void crowd_tick(crowd_game *game, uint32_t shots);
/* Two teams of stock soldiers among cover, at the same density whatever their number, under a director. */
crowd_game *battle_begin(void);
void battle_fill(crowd_game *game, uint32_t scale);

/* `scale` is 1 or 10. */
typedef struct growth_scene {
    const char *name;
    void (*play)(uint32_t scale);
} growth_scene;

/* Each list ends in a scene with no name. */
extern const growth_scene tick_scenes[], script_scenes[], call_scenes[];
void play_grid_calls(uint32_t scale);

#endif
