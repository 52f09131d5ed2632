/* A soak: rounds of a scenario, and editions of its scripts. */
#include "soak/soak.h"

#include "helpers/testing.h"
#include "playground/director.h"
#include "playground/internal.h"
#include "script/sources/sources.h"

#include <stdio.h>
#include <stdlib.h>

static const double mourning_seconds = 3; /* for which the dead lie about */

typedef struct soaking {
    const soak_plan *plan;
    game *play;
    soak_reading *reading;
    size_t reserved;
    int edition;
    const char *breakage; /* a last line for editions.lua */
    wits_id *furniture;   /* the things that a round starts with, by slot */
} soaking;

static void *allocate(void *user, void *block, size_t old_size, size_t new_size)
{
    soaking *run = user;
    run->reserved += new_size - (block ? old_size : 0);
    if (new_size > 0)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

static void add_edition(const soaking *run, wits_add_script_fn add, void *scripts)
{
    char script[4096];
    FILE *file = fopen("tests/soak/editions.lua", "rb");
    assert_non_null(file);
    size_t length = (size_t)snprintf(script, sizeof script, "EDITION = %d ", run->edition);
    length += fread(script + length, 1, sizeof script - 200, file);
    assert_true(feof(file));
    fclose(file);
    length += (size_t)snprintf(script + length, sizeof script - length, "%s", run->breakage);
    add(scripts, "0_editions.lua", script, length);
}

static bool read_scripts(void *user, const char *root, wits_add_script_fn add, void *scripts)
{
    heap memory;
    script_sources *sources;
    wits_heap_init(&memory, NULL, NULL);
    text errors = {.memory = &memory};
    assert_int_equal(wits_sources_read(&memory, &(script_origin){.root = root}, NULL, &sources, &errors), WITS_OK);
    for (uint32_t i = 0; i < wits_sources_count(sources); i++) {
        const script_file *file = wits_sources_file(sources, i);
        add(scripts, file->path + strlen(root) + 1, file->text, file->length);
    }
    wits_sources_destroy(sources);
    wits_heap_dispose(&memory);
    add_edition(user, add, scripts);
    return true;
}

/* Each breakage stops a load at another stage. */
static void reload(soaking *run, int edition)
{
    static const char *const breakages[] = {"if then", "error('half way')", "wits.goal 'odd' { wants = { no = 1 } }",
                                            "wits.character = function() return function() end end"};
    bool is_broken = edition % 5 == 4;
    run->edition = edition;
    run->breakage = is_broken ? breakages[edition / 5 % 4] : "";
    if ((wits_reload(run->play->ai) != WITS_OK) != is_broken)
        fail_msg("edition %d: %s", edition, is_broken ? "it loaded" : wits_last_error(run->play->ai));
    run->reading->reloads += edition > 0;
    run->reading->refusals += is_broken;
}

static size_t bytes_in_use(wits_runtime *ai)
{
    wits_table *figures = wits_statistics(ai);
    double bytes = wits_to_number(wits_table_get(figures, "memory"), 0);
    wits_table_release(figures);
    return (size_t)bytes;
}

static void advance(soaking *run)
{
    game *play = run->play;
    soak_reading *reading = run->reading;
    if (!game_step(play))
        fail_msg("%s", play->fault);
    for (int i = 0; i < play->events.count; i++) {
        const wits_event *event = play->events.items[i];
        if (event->type == WITS_EVENT_ERROR)
            assert_contains(event->message, "a slip in edition");
        reading->actions += event->type == WITS_EVENT_ACTION_START;
        reading->spawns += event->type == WITS_EVENT_SPAWN;
    }
    for (int i = 0; i < play->happenings.count; i++)
        reading->deaths += play->happenings.items[i].type == HAPPENING_DEATH;
    size_t in_use = play->tick % 16 == 0 ? bytes_in_use(play->ai) : 0;
    if (in_use > reading->peak)
        reading->peak = in_use;
}

static void kill_everyone(soaking *run)
{
    game *play = run->play;
    for (int i = 0; i < play->body_count; i++) {
        run->reading->deaths += play->bodies[i].life == BODY_ALIVE;
        while (play->bodies[i].life == BODY_ALIVE) /* the first blow may only down him */
            game_hurt(play, i, 1e6, NULL, NO_INDEX);
    }
}

static void clear_stage(soaking *run)
{
    game *play = run->play;
    wits_set_director(play->ai, NULL);
    for (int i = 0; i < play->body_count; i++)
        if (play->bodies[i].life != BODY_GONE)
            body_remove(play, &play->bodies[i]);
    for (int i = 0; i < play->thing_count; i++)
        if (play->things[i].exists && play->things[i].id != run->furniture[i])
            thing_remove(play, &play->things[i]);
    for (int i = 0; i < 3; i++) /* until their slots are free */
        advance(run);
}

/* Everyone comes back to his mark under his old name, and what was taken is replaced. */
static void set_stage(soaking *run)
{
    game *play = run->play;
    wits_error error;
    memset(play->spawned, 0, sizeof play->spawned);
    for (mark *each = play->marks; each < play->marks + play->mark_count; each++) {
        const char *name = each->has_own_name ? each->name : NULL;
        if (each->cast != NO_INDEX) {
            each->index =
                body_spawn(play, each->cast, each->position, body_first_facing(play, each->cast, each->position), name);
            run->reading->spawns++;
        } else if (!play->things[each->index].exists) {
            each->index = -2 - each->index;
        }
    }
    for (mark *each = play->marks; each < play->marks + play->mark_count; each++) {
        if (each->index < NO_INDEX)
            each->index = game_spawn_thing(play, each->thing_rule, each->position);
        assert_true(each->index >= 0);
    }
    play->decided_at = INFINITY;
    if (!directing_start(play, &error))
        fail_msg("%s", error.message);
}

static void note_furniture(soaking *run)
{
    for (int i = 0; i < run->play->thing_count; i++)
        run->furniture[i] = run->play->things[i].exists ? run->play->things[i].id : WITS_NONE;
}

static void play_stretch(soaking *run, int number)
{
    const soak_plan *plan = run->plan;
    game *play = run->play;
    double start = play->time;
    int reloads = 0;
    for (double end = start + plan->seconds; play->time < end;) {
        if (play->tick > 0)
            set_stage(run);
        note_furniture(run);
        double limit = fmin(end, play->time + fmin(plan->longest_round, play->rules->seconds));
        while (play->time < fmin(limit, play->decided_at) + mourning_seconds) {
            if (play->time >= limit)
                kill_everyone(run);
            advance(run);
            while (reloads < plan->reloads && play->time >= start + plan->seconds * reloads / plan->reloads)
                reload(run, number * plan->reloads + ++reloads);
        }
        clear_stage(run);
    }
    reload(run, 0);
    advance(run);
    run->reading->resting = bytes_in_use(play->ai);
    run->reading->reserved = run->reserved;
}

void soak(const soak_plan *plan, soak_reading *readings)
{
    soaking run = {.plan = plan, .breakage = ""};
    game_options options = {
        .scenario = plan->scenario, .seed = 1, .read_scripts = read_scripts, .allocate = allocate, .user = &run};
    wits_error error;
    if ((run.play = game_create(&options, &error)) == NULL) {
        fail_msg("%s", error.message);
        return;
    }
    run.furniture = calloc((size_t)run.play->thing_capacity, sizeof *run.furniture);
    for (int i = 0; run.furniture && i < plan->stretches; i++) {
        *(run.reading = &readings[i]) = (soak_reading){0};
        play_stretch(&run, i);
    }
    free(run.furniture);
    game_destroy(run.play);
    assert_int_equal(run.reserved, 0);
}
