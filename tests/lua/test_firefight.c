/* The warehouse's fight as a whole: how varied it is, and that nobody stalls. benchmarks/cast_audit.c plays more. */
#include "helpers/folder.h"
#include "helpers/rehearsal.h"
#include "helpers/testing.h"
#include "lua/audit.h"

#include <stdio.h>

static const char warehouse[] = "examples/warehouse";

typedef struct name_set {
    char names[4096];
    int count;
} name_set;

static void collect(name_set *set, const rehearsal *run, const char *type)
{
    for (int at = -1; (at = rehearsal_find(run, at + 1, NULL, type, NULL)) != NO_INDEX;) {
        char entry[80];
        size_t length = strlen(set->names);
        snprintf(entry, sizeof entry, "<%s>", run->log[at].name);
        if (strstr(set->names, entry))
            continue;
        snprintf(set->names + length, sizeof set->names - length, "%s", entry);
        set->count++;
    }
}

TEST(five_seeds_show_fifteen_actions_and_twelve_bark_concepts)
{
    name_set actions = {0};
    name_set concepts = {0};
    for (uint64_t seed = 1; seed <= 5; seed++) {
        rehearsal run = rehearsal_start((game_options){.scenario = warehouse, .seed = seed});
        rehearsal_play_out(&run);
        collect(&actions, &run, "action_start");
        collect(&concepts, &run, "bark");
        rehearsal_end(&run);
    }
    assert_in_range(actions.count, 15, 100);
    assert_in_range(concepts.count, 12, 100);
}

static void check_level(const char *map, uint64_t seeds)
{
    audit found = {0};
    for (uint64_t seed = 1; seed <= seeds; seed++)
        audit_game(&found, (game_options){.scenario = warehouse, .map = map, .seed = seed});
    assert_string_equal(found.first_fault, "");
    assert_true(found.samples > 100);
}

TEST(nobody_under_threat_stalls_without_a_reason_and_no_claim_leaks)
{
    check_level(NULL, 6);
}

TEST(the_same_holds_on_game_maps)
{
    check_level(data_path("grids/arena.map"), 3);
    check_level(data_path("grids/den312d.map"), 3);
}

TEST(the_audit_catches_an_agent_who_freezes)
{
    scratch_folder folder;
    folder_create(&folder);
    folder_write(&folder, "ai.lua",
                 "local wits = require 'wits'\nrequire 'wits.soldier'\n"
                 "wits.action 'take_cover' { effects = { in_cover = true }, run = function(a) a:wait(math.huge) end }\n"
                 "wits.character 'guard' { extends = 'soldier' }\nwits.character 'recruit' { extends = 'soldier' }");
    audit found = {0};
    audit_game(&found, (game_options){.scenario = warehouse, .scripts = folder.path, .seed = 1});
    assert_true(found.unexplained > 0);
    assert_contains(found.first_fault, "waits to be interrupted");
    folder_delete(&folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(five_seeds_show_fifteen_actions_and_twelve_bark_concepts),
        cmocka_unit_test(nobody_under_threat_stalls_without_a_reason_and_no_claim_leaks),
        cmocka_unit_test(the_same_holds_on_game_maps),
        cmocka_unit_test(the_audit_catches_an_agent_who_freezes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
