/* Turning a seed into its record. */
#include "cli/balance/setup.h"

#include "cli/balance/fingerprint.h"
#include "common/json.h"

#include <inttypes.h>
#include <string.h>

/* What stands in for the disk in one game. */
typedef struct shelf {
    const copies *files, *scripts;
    copies *taking; /* `files`, while one that is asked for is still to be copied; otherwise NULL */
} shelf;

static const void *read_file(void *user, const char *path, size_t *length)
{
    const shelf *from = user;
    if (from->taking)
        copies_take(from->taking, path);
    size_t at = copies_find(from->files, path);
    if (at == from->files->count)
        return NULL;
    *length = from->files->items[at].content.count;
    return from->files->items[at].content.items;
}

static bool read_scripts(void *user, const char *root, wits_add_script_fn add, void *scripts)
{
    const copies *kept = ((const shelf *)user)->scripts;
    (void)root;
    for (size_t i = 0; i < kept->count; i++)
        add(scripts, kept->items[i].name, kept->items[i].content.items, kept->items[i].content.count);
    return true;
}

/* From the disk if `from` is NULL, which otherwise has to outlast the game. */
static game *create_game(const setup *plan, size_t side, uint64_t seed, shelf *from, wits_error *error)
{
    game_options options = {.scenario = plan->scenario.path,
                            .map = plan->map.path,
                            .scripts = plan->scripts[side].path,
                            .seed = seed,
                            .read_scripts = from ? read_scripts : NULL,
                            .read_file = from ? read_file : NULL,
                            .user = from};
    game *play = game_create(&options, error);
    size_t length = play ? 0 : strlen(error->message);
    if (length > 0 && error->message[length - 1] == '\n')
        error->message[length - 1] = '\0';
    return play;
}

/* A game from the disk names any fault as a single run would, and holds the files to their limits. A second one then
 * proves the copies, which a save may have come between. */
static exit_status read_side(setup *plan, size_t side, uint64_t seed, const invocation *call)
{
    wits_error error;
    source *scripts = &plan->scripts[side];
    game *play = create_game(plan, side, seed, NULL, &error);
    if (!play)
        return report_faults(call, error.message);
    if (!scripts->path) {
        wits_format(plan->own_scripts, sizeof plan->own_scripts, "%s", play->rules->scripts_path);
        scripts->path = plan->own_scripts;
    }
    copies_take_scripts(&plan->texts[side], scripts->path, play->ai);
    game_destroy(play);
    if (plan->texts[side].failed)
        return report_fault(call, "%s: the scripts could not be read", scripts->path);
    scripts->hash = fingerprint_scripts(&plan->texts[side]);
    shelf from = {&plan->files, &plan->texts[side], &plan->files};
    play = create_game(plan, side, seed, &from, &error);
    if (!play)
        return report_faults(call, error.message);
    plan->own_level = copies_find(&plan->files, play->rules->level_path);
    game_destroy(play);
    return EXIT_OK;
}

exit_status setup_read(setup *plan, const invocation *call, uint64_t seed)
{
    *plan =
        (setup){.scenario.path = call->operand,
                .map.path = option_text(call, "map", NULL),
                .scripts = {{.path = option_text(call, "scripts", NULL)}, {.path = option_text(call, "against", NULL)}},
                .seconds = option_number(call, "seconds", -1)};
    for (size_t side = 0; side < (plan->scripts[1].path ? 2U : 1U); side++)
        if (read_side(plan, side, seed, call) != EXIT_OK)
            return EXIT_FAULT;
    size_t count = plan->files.count;
    size_t map = plan->map.path ? copies_find(&plan->files, plan->map.path) : count;
    plan->scenario.hash = fingerprint_files(&plan->files, 0, map == plan->own_level ? count : map);
    plan->map.hash = fingerprint_files(&plan->files, map, count);
    return EXIT_OK;
}

void setup_dispose(setup *plan)
{
    copies_dispose(&plan->files);
    for (size_t side = 0; side < MOST_SIDES; side++)
        copies_dispose(&plan->texts[side]);
}

static json_t *describe(const source *origin)
{
    return json_pack("{so so}", "path", json_from_text(origin->path), "hash",
                     json_sprintf("%016" PRIx64, origin->hash));
}

static json_t *play_side(const setup *plan, size_t side, uint64_t seed, fight_stop_fn should_stop, void *user)
{
    wits_error error;
    shelf from = {&plan->files, &plan->texts[side], NULL};
    game *play = create_game(plan, side, seed, &from, &error);
    json_t *sections = NULL;
    if (play)
        sections = fight_play(play, plan->seconds, should_stop, user);
    else if (error.status != WITS_OUT_OF_MEMORY)
        sections = fight_refused(error.message);
    game_destroy(play);
    json_t *fight = json_pack("{so}", "scripts", describe(&plan->scripts[side]));
    bool is_whole = json_object_update(fight, sections) == 0;
    json_decref(sections);
    if (is_whole)
        return fight;
    json_decref(fight);
    return NULL;
}

json_t *setup_play(const setup *plan, uint64_t seed, fight_stop_fn should_stop, void *user)
{
    json_t *record = json_pack("{si sI ss so}", "format", RECORD_FORMAT, "seed", (json_int_t)seed, "wits",
                               wits_version(), "scenario", describe(&plan->scenario));
    bool is_whole = (!plan->map.path || json_object_set_new(record, "map", describe(&plan->map)) == 0) &&
                    (plan->seconds < 0 || json_object_set_new(record, "seconds", json_real(plan->seconds)) == 0) &&
                    json_object_set_new(record, "fights", json_array()) == 0;
    for (size_t side = 0; is_whole && side < MOST_SIDES && plan->scripts[side].path; side++)
        is_whole = json_array_append_new(json_object_get(record, "fights"),
                                         play_side(plan, side, seed, should_stop, user)) == 0;
    if (is_whole)
        return record;
    json_decref(record);
    return NULL;
}
