/* The win rate of a squad with the stock tactics against the same soldiers without, with friendly fire on.
 *
 *     benchmark_tactics [SEEDS [FIRST_SEED [CHARACTER [MAP]]]]
 *
 * Each seed stages the fight anew on each map, and is fought twice, with the sides swapped. CHARACTER stands in for the
 * one with tactics: "soldier" makes the sides alike, as a control. */
#include "playground/game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_SEEDS = 50,
    DEFAULT_FIRST_SEED = 10001 /* the tactics are tuned on seeds below 1,000 */
};

typedef struct tally {
    int wins, losses, draws;
    int deaths, friendly_deaths;
} tally;

/* Both sides are squads, so the same tokens limit both. */
static bool muster(game *play, const char *team, const char *character)
{
    bool mustered = true;
    for (const body *each = play->bodies; each < play->bodies + play->body_count; each++) {
        bool is_drilled = strcmp(cast_of(play, each)->team, team) == 0;
        mustered = mustered && wits_set_squad(play->ai, each->id, (uint64_t)cast_of(play, each)->group) == WITS_OK &&
                   (!is_drilled || wits_set_character(play->ai, each->id, character) == WITS_OK);
    }
    return mustered;
}

/* A side wins when it has killed the other. Anything else is a draw, however the numbers stand. */
static void judge(const game *play, const char *team, tally *score)
{
    int own = 0;
    int others = 0;
    for (const body *each = play->bodies; each < play->bodies + play->body_count; each++)
        if (each->life == BODY_ALIVE)
            ++*(strcmp(cast_of(play, each)->team, team) == 0 ? &own : &others);
    score->wins += own > 0 && others == 0;
    score->losses += own == 0 && others > 0;
    score->draws += (own > 0) == (others > 0);
}

/* A death that is nobody else's doing is by the victim's own grenade. */
static void count_deaths(const game *play, tally *score)
{
    for (int i = 0; i < play->happenings.count; i++) {
        const happening *each = &play->happenings.items[i];
        if (each->type != HAPPENING_DEATH)
            continue;
        const body *killer = &play->bodies[each->other == NO_INDEX ? each->body : each->other];
        score->deaths++;
        score->friendly_deaths += cast_of(play, killer)->group == cast_of(play, &play->bodies[each->body])->group;
    }
}

/* False, having said why, if the game or a script failed. */
static bool fight(const char *map, uint64_t seed, const char *team, const char *character, tally *score)
{
    wits_error error;
    game *play = game_create(&(game_options){.scenario = "tests/benchmarks/fight", .map = map, .seed = seed}, &error);
    const char *fault = play ? NULL : error.message;
    if (play && !muster(play, team, character))
        fault = wits_last_error(play->ai);
    while (!fault && !game_is_over(play)) {
        fault = game_step(play) ? NULL : play->fault;
        count_deaths(play, score);
        for (int i = 0; i < play->events.count; i++)
            if (play->events.items[i]->type == WITS_EVENT_ERROR)
                fault = play->events.items[i]->message;
    }
    if (fault)
        fprintf(stderr, "%s, seed %llu: %s\n", map, (unsigned long long)seed, fault);
    else
        judge(play, team, score);
    game_destroy(play);
    return !fault;
}

static void report(const char *name, tally score)
{
    int fights = score.wins + score.losses + score.draws;
    double rate = (double)score.wins / fights;
    printf("%-18s %4d fights: %4d won, %4d lost, %3d drawn; win rate %.1f%% +- %.1f; friendly fire %.1f%% of deaths\n",
           name, fights, score.wins, score.losses, score.draws, 100 * rate, 196 * sqrt(rate * (1 - rate) / fights),
           100 * score.friendly_deaths / fmax(score.deaths, 1));
    fflush(stdout);
}

int main(int count, char **arguments)
{
    static const char *const maps[] = {"warehouse", "arena",   "den312d", "ht_mansion_n",
                                       "AR0011SR",  "brc202d", "orz900d"};
    uint64_t seeds = count > 1 ? strtoull(arguments[1], NULL, 10) : DEFAULT_SEEDS;
    uint64_t first = count > 2 ? strtoull(arguments[2], NULL, 10) : DEFAULT_FIRST_SEED;
    const char *character = count > 3 ? arguments[3] : "squad_soldier";
    const char *data = getenv("WITS_DATA");
    tally total = {0};
    if (seeds == 0) {
        fprintf(stderr, "usage: benchmark_tactics [SEEDS [FIRST_SEED [CHARACTER [MAP]]]]\n");
        return 2;
    }
    for (size_t i = 0; i < (data ? sizeof maps / sizeof *maps : 1); i++) {
        char path[1024] = "examples/warehouse/warehouse.txt";
        tally score = {0};
        if (count > 4 && strcmp(arguments[4], maps[i]) != 0)
            continue;
        if (i > 0)
            snprintf(path, sizeof path, "%s/grids/%s.map", data, maps[i]);
        for (uint64_t seed = first; seed < first + seeds; seed++)
            if (!fight(path, seed, "red", character, &score) || !fight(path, seed, "blue", character, &score))
                return EXIT_FAILURE;
        report(maps[i], score);
        total = (tally){total.wins + score.wins, total.losses + score.losses, total.draws + score.draws,
                        total.deaths + score.deaths, total.friendly_deaths + score.friendly_deaths};
    }
    report(data ? "all" : "all (no WITS_DATA)", total);
    return EXIT_SUCCESS;
}
