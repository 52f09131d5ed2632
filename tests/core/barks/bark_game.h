/* A game that only listens, for the tests of barks. Its scripts have the facts `hurt` and `clips`, and a character
 * "grunt" whose bark table is the `rules` that a test gives. */
#ifndef WITS_TESTS_BARK_GAME_H
#define WITS_TESTS_BARK_GAME_H

#include "helpers/game.h"

/* One runtime at a time, with what it has said since `heard` was last asked. */
typedef struct bark_game {
    wits_runtime *ai;
    char script[4096];
    char transcript[4096];
    char error[512];
    wits_id speaker;
    char line[128];
} bark_game;

extern bark_game game;

int stop(void **state);
/* Gives the load error, or "". */
const char *try_start(const char *rules, const char *more, uint64_t seed);
void start(const char *rules);
void reload(const char *rules);
/* An agent, facing +x; or with no character, an entity. */
wits_id add(const char *character, const char *team, double x, double y);
wits_id grunt_at(double y);
void move(wits_id id, double x, double y);
void run(double seconds);
/* Runs on, and gives the words of the lines since it was last asked. */
const char *heard(double seconds);
void say(wits_id agent, const char *topic);
/* What he answers within a second, which is longer than a line of a few letters lasts. */
const char *answer(wits_id agent, const char *topic);
const char *answer_with(wits_id agent, const char *topic, const char *key, wits_value value);
const char *outcome(wits_id agent);
void set_hurt(wits_id agent, bool hurt);

#define assert_heard(seconds, words) assert_string_equal(heard(seconds), words)

#endif
