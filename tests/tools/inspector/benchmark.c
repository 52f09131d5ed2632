/* What the inspector costs a game of a thousand agents, in processor time. */
#include "client.h"
#include "playground/game.h"

#include <stdio.h>
#include <time.h>

enum {
    TICKS = 1000,
    REQUESTS = 200,
    /* What the page draws for everyone in a crowd. */
    CROWD_LAYERS = WITS_LAYER_ROUTE | WITS_LAYER_PLACES | WITS_LAYER_BODIES | WITS_LAYER_SPEECH
};

static double milliseconds(void)
{
    return 1e3 * (double)clock() / CLOCKS_PER_SEC;
}

static void play_ticks(game *play, wits_inspector *inspector, const char *name)
{
    double began = milliseconds(), worst = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        double before = milliseconds();
        game_step(play);
        for (int i = 0; i < play->events.count; i++)
            wits_inspector_note(inspector, play->events.items[i]);
        wits_inspector_poll(inspector, 0);
        worst = fmax(worst, milliseconds() - before);
    }
    printf("%-44s %7.3f ms, at worst %.1f\n", name, (milliseconds() - began) / TICKS, worst);
}

/* The figure takes in the client's side, and a new connection each time. */
static void ask(wits_inspector *inspector, const char *name, const char *path, wits_id agent, unsigned layers)
{
    double began = milliseconds();
    size_t length = 0;
    for (int i = 0; i < REQUESTS; i++)
        length = client_get(inspector, "%s&edition=1&next=9e15&id=%llu&selected=%llu&layers=%u", path,
                            (unsigned long long)agent, (unsigned long long)agent, layers)
                     .length;
    printf("%-44s %7.3f ms, %zu KiB\n", name, (milliseconds() - began) / REQUESTS, length / 1024);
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
    ask(inspector, "a frame, with the cells that he sees", "/frame?cells=see", agent, CROWD_LAYERS);
    ask(inspector, "the panel of one agent", "/agent?", agent, 0);
    for (int i = 0; i < 2; i++) {
        began = milliseconds();
        client_post(inspector, "/seek?time=%d", 13 - 4 * i);
        printf("%-44s %7.3f ms\n", i ? "another jump in it" : "opening the past", milliseconds() - began);
    }
}

int main(void)
{
    static const char *const names[] = {"a step of the game, with no inspector", "with one that keeps no past",
                                        "with one that does"};
    for (int kind = 0; kind < 3; kind++) {
        wits_error error;
        game *play = game_create(&(game_options){.scenario = "tests/tools/inspector/crowd", .seed = 1}, &error);
        wits_inspector_config config = wits_default_inspector_config();
        config.keep_seconds = kind == 2 ? config.keep_seconds : 0;
        wits_inspector *inspector = play && kind ? wits_inspector_open(play->ai, play->grid, &config, &error) : NULL;
        if (!play || (kind && !inspector)) {
            fprintf(stderr, "%s\n", error.message);
            return 1;
        }
        play_ticks(play, inspector, names[kind]);
        if (kind == 2)
            time_requests(play, inspector);
        wits_inspector_close(inspector);
        game_destroy(play);
    }
    return 0;
}
