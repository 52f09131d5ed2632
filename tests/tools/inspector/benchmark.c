/* What the inspector costs a game of a thousand agents, in processor time.
 *
 *     benchmark_inspector             everything
 *     benchmark_inspector requests    without the two games that its steps are compared with */
#include "client.h"
#include "playground/game.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    GAMES = 3,
    TICKS = 700,
    REQUESTS = 30,
    /* What the page draws for everyone in a crowd. */
    CROWD_LAYERS = WITS_LAYER_ROUTE | WITS_LAYER_PLACES | WITS_LAYER_BODIES | WITS_LAYER_SPEECH
};

static double milliseconds(void)
{
    return 1e3 * (double)clock() / CLOCKS_PER_SEC;
}

/* The games take turns, so that whatever else the machine is doing weighs on each alike. */
static void time_steps(game *const *games, wits_inspector *const *inspectors, int first)
{
    static const char *const names[GAMES] = {"a step of the game, with no inspector", "with one that keeps no past",
                                             "with one that does"};
    double sums[GAMES] = {0}, worst[GAMES] = {0};
    for (int turn = 0; turn < TICKS * GAMES; turn++) {
        int at = turn % GAMES;
        if (at < first)
            continue;
        double before = milliseconds();
        game_step(games[at]);
        for (int i = 0; i < games[at]->events.count; i++)
            wits_inspector_note(inspectors[at], games[at]->events.items[i]);
        wits_inspector_poll(inspectors[at], 0);
        double spent = milliseconds() - before;
        sums[at] += spent;
        worst[at] = fmax(worst[at], spent);
    }
    for (int at = first; at < GAMES; at++)
        printf("%-44s %7.3f ms, at worst %.1f\n", names[at], sums[at] / TICKS, worst[at]);
}

/* The figure takes in a new connection each time. */
static void ask(wits_inspector *inspector, const char *name, const char *path, wits_id agent, unsigned layers)
{
    size_t length = 0;
    client_polls = (poll_times){0};
    for (int i = 0; i < REQUESTS; i++)
        length = client_get(inspector, "%s&edition=1&next=9e15&id=%llu&selected=%llu&layers=%u", path,
                            (unsigned long long)agent, (unsigned long long)agent, layers)
                     .length;
    printf("%-44s %7.3f ms, %zu KiB\n", name, 1e3 * client_polls.total / REQUESTS, length / 1024);
}

static void print_polls(const char *name)
{
    printf("%-44s %7.1f ms in the longest poll, %.0f in all %d\n", name, 1e3 * client_polls.longest,
           1e3 * client_polls.total, client_polls.count);
    client_polls = (poll_times){0};
}

/* Each seek is to another tenth of what the ring buffer holds, so some have far to go from their snapshot. */
static void time_seeks(const game *play, wits_inspector *inspector, wits_id agent)
{
    client_post(inspector, "/seek?time=0");
    double from = json_number_value(json_object_get(reply_moment(client_get(inspector, "/frame?layers=0")), "from"));
    printf("the ring buffer holds %.1f of %.1f s\n", play->time - from, play->time);
    client_polls = (poll_times){0};
    for (int tenth = 9; tenth > 0; tenth -= 2) {
        client_post(inspector, "/present");
        client_post(inspector, "/seek?time=%f", from + (play->time - from) * tenth / 10);
    }
    print_polls("going back, five times from the present");
    for (int tenth = 9; tenth > 0; tenth -= 2)
        client_post(inspector, "/seek?time=%f", from + (play->time - from) * tenth / 10);
    print_polls("dragging back through those moments");
    client_post(inspector, "/present");
    client_polls = (poll_times){0};
    client_get(inspector, "/trace?id=%llu&name=go_to.check&before=%f", (unsigned long long)agent, play->time - 1);
    print_polls("tracing a callback in the past");
}

static void time_requests(const game *play, wits_inspector *inspector)
{
    wits_id agent = play->bodies[play->body_count / 2].id;
    double began = milliseconds();
    for (int i = 0; i < TICKS; i++)
        wits_inspector_poll(inspector, 0);
    printf("%-44s %7.3f ms\n", "a poll with nothing to answer", (milliseconds() - began) / TICKS);
    ask(inspector, "a frame, with a crowd's layers", "/frame?", agent, CROWD_LAYERS);
    ask(inspector, "a frame, with every layer for everyone", "/frame?", agent, UINT32_MAX);
    ask(inspector, "a frame, with the cells that one sees", "/frame?cells=see", agent, CROWD_LAYERS);
    ask(inspector, "the panel of one agent", "/agent?", agent, 0);
    time_seeks(play, inspector, agent);
}

int main(int count, char **words)
{
    int first = count > 1 && strcmp(words[1], "requests") == 0 ? GAMES - 1 : 0;
    game *games[GAMES];
    wits_inspector *inspectors[GAMES];
    for (int at = first; at < GAMES; at++) {
        wits_error error;
        game *play = games[at] =
            game_create(&(game_options){.scenario = "tests/tools/inspector/crowd", .seed = 1}, &error);
        wits_inspector_config config = wits_default_inspector_config();
        config.keep_seconds = at == 2 ? config.keep_seconds : 0;
        inspectors[at] = play && at > 0 ? wits_inspector_open(play->ai, play->grid, &config, &error) : NULL;
        if (!play || (at > 0 && !inspectors[at])) {
            fprintf(stderr, "%s\n", error.message);
            return 1;
        }
    }
    time_steps(games, inspectors, first);
    time_requests(games[2], inspectors[2]);
    for (int at = first; at < GAMES; at++) {
        wits_inspector_close(inspectors[at]);
        game_destroy(games[at]);
    }
    return 0;
}
