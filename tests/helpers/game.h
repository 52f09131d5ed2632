/* A tiny game for tests of the public API: it writes down every event as a line, and answers commands on request. */
#ifndef WITS_TESTS_GAME_H
#define WITS_TESTS_GAME_H

#include "helpers/folder.h"
#include "helpers/testing.h"

#include <wits/wits.h>

enum {
    GAME_MAX_COMMANDS = 4096
};

typedef struct open_command {
    wits_id id, agent;
    wits_event_type type;
    wits_vec3 position;
    char name[64];
} open_command;

/* A line of the log is "WHO TYPE NAME(SUBJECT) REASON: MESSAGE", with what the event lacks left out; a plan's is
 * "WHO plan GOAL: STEP(ARG) STEP". WHO is the agent's name. */
typedef struct test_game {
    scratch_folder folder;
    wits_runtime *ai;
    char *log;
    size_t log_length, log_capacity;
    open_command commands[GAME_MAX_COMMANDS]; /* neither answered nor cancelled, oldest first */
    size_t command_count;
    bool obliging;       /* every command succeeds at once, and a move puts the agent at its destination */
    bool expects_errors; /* otherwise an error event fails the test */
} test_game;

/* Writes `script`, after a first line that requires wits, as main.lua in a scratch folder, and loads it. `config` may
 * be NULL; its `scripts` is ignored. */
test_game *game_start(const char *script, const wits_config *config);
void game_end(test_game *game);

/* Write main.lua anew, as above; the second also reloads. */
void game_write(test_game *game, const char *script);
wits_status game_reload(test_game *game, const char *script);
/* What loading the script says, with the folder left out; empty if it loads. Lasts until the next call. */
const char *game_load_errors(const char *script);

/* At the origin, facing +x, on team "red". */
wits_id game_agent(test_game *game, const char *name, const char *character);
wits_id game_place(test_game *game, const char *name, const char *kind, double x, double y);
wits_id game_entity(test_game *game, const char *name, const char *team, double x, double y);
void game_move(test_game *game, wits_id object, double x, double y);
void game_set(test_game *game, wits_id agent, const char *fact, wits_value value);
wits_value game_fact(test_game *game, wits_id agent, const char *fact);
wits_value game_var(test_game *game, wits_id agent, const char *name);
double game_statistic(test_game *game, const char *name);

/* Ticks at 60 Hz. */
void game_ticks(test_game *game, int ticks);
void game_run(test_game *game, double seconds);
/* Reads the events that a call between ticks has caused. */
void game_read_events(test_game *game);
/* Answers the oldest open command, moving the agent if it is a move that succeeds. */
void game_answer(test_game *game, bool succeeded);

void game_clear_log(test_game *game);
int game_count(const test_game *game, const char *part);

/* The log holds each part, in this order. */
void check_log(const test_game *game, const char *const *parts, const char *file, int line);
#define assert_log(game, ...) check_log(game, (const char *const[]){__VA_ARGS__, NULL}, __FILE__, __LINE__)
void check_count(const test_game *game, const char *part, int low, int high, const char *file, int line);
#define assert_logged(game, part, times) check_count(game, part, times, times, __FILE__, __LINE__)
#define assert_logged_between(game, part, low, high) check_count(game, part, low, high, __FILE__, __LINE__)

/* A value inside nested tables, by a path such as "goals.1.name". */
wits_value table_at(const wits_table *table, const char *path);
const char *text_at(const wits_table *table, const char *path);
double number_at(const wits_table *table, const char *path);

#endif
