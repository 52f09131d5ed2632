/* Turning a seed into its record. */
#include "cli/balance/setup.h"

#include "cli/balance/fingerprint.h"
#include "cli/json.h"

#include <inttypes.h>
#include <string.h>

static game *create_game(const setup *plan, size_t side, uint64_t seed, wits_error *error)
{
    game_options options = {
        .scenario = plan->scenario.path, .map = plan->map.path, .scripts = plan->scripts[side].path, .seed = seed};
    game *play = game_create(&options, error);
    size_t length = play ? 0 : strlen(error->message);
    if (length > 0 && error->message[length - 1] == '\n')
        error->message[length - 1] = '\0';
    return play;
}

exit_status setup_read(setup *plan, const invocation *call, uint64_t seed)
{
    *plan =
        (setup){.scenario.path = call->operand,
                .map.path = option_text(call, "map", NULL),
                .scripts = {{.path = option_text(call, "scripts", NULL)}, {.path = option_text(call, "against", NULL)}},
                .seconds = option_number(call, "seconds", -1)};
    for (size_t side = 0; side < (plan->scripts[1].path ? 2U : 1U); side++) {
        wits_error error;
        game *play = create_game(plan, side, seed, &error);
        if (!play)
            return report_fault(call, "%s", error.message);
        snprintf(plan->level, sizeof plan->level, "%s", play->rules->level_path);
        snprintf(plan->own_scripts, sizeof plan->own_scripts, "%s", play->rules->scripts_path);
        game_destroy(play);
        if (!plan->scripts[side].path)
            plan->scripts[side].path = plan->own_scripts;
        plan->scripts[side].hash = fingerprint_scripts(plan->scripts[side].path);
    }
    plan->scenario.hash = fingerprint_scenario(plan->scenario.path, plan->level);
    plan->map.hash = plan->map.path ? fingerprint_file(plan->map.path) : 0;
    return EXIT_OK;
}

static const source *changed_source(const setup *plan, size_t side)
{
    if (fingerprint_scripts(plan->scripts[side].path) != plan->scripts[side].hash)
        return &plan->scripts[side];
    if (fingerprint_scenario(plan->scenario.path, plan->level) != plan->scenario.hash)
        return &plan->scenario;
    return plan->map.path && fingerprint_file(plan->map.path) != plan->map.hash ? &plan->map : NULL;
}

static json_t *describe(const source *origin)
{
    return json_pack("{so so}", "path", json_from_text(origin->path), "hash",
                     json_sprintf("%016" PRIx64, origin->hash));
}

/* A game reads its files only as it is made, so they are checked right after. */
static json_t *play_side(const setup *plan, size_t side, uint64_t seed, fight_stop_fn should_stop, void *user,
                         const source **changed)
{
    wits_error error;
    game *play = create_game(plan, side, seed, &error);
    *changed = changed_source(plan, side);
    json_t *sections = NULL;
    if (!*changed && play)
        sections = fight_play(play, plan->seconds, should_stop, user);
    else if (!*changed && error.status != WITS_OUT_OF_MEMORY)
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

json_t *setup_play(const setup *plan, uint64_t seed, fight_stop_fn should_stop, void *user, const source **changed)
{
    json_t *record = json_pack("{si sI ss so}", "format", RECORD_FORMAT, "seed", (json_int_t)seed, "wits",
                               wits_version(), "scenario", describe(&plan->scenario));
    bool is_whole = (!plan->map.path || json_object_set_new(record, "map", describe(&plan->map)) == 0) &&
                    (plan->seconds < 0 || json_object_set_new(record, "seconds", json_real(plan->seconds)) == 0) &&
                    json_object_set_new(record, "fights", json_array()) == 0;
    *changed = NULL;
    for (size_t side = 0; is_whole && side < MOST_SIDES && plan->scripts[side].path; side++)
        is_whole = json_array_append_new(json_object_get(record, "fights"),
                                         play_side(plan, side, seed, should_stop, user, changed)) == 0;
    if (is_whole)
        return record;
    json_decref(record);
    return NULL;
}
