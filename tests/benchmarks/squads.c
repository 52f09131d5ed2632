/* What squads add to a tick of 10,000 agents, who stand in groups of five. */
#include "helpers/folder.h"
#include "helpers/system.h"

#include <wits/wits.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    AGENTS = 10000,
    TICKS = 240
};

/* Each squad weighs five tactics on every turn. One of them runs for a second in every three, with an order for all. */
static const char script[] =
    "local wits = require 'wits'\n"
    "wits.facts { done = wits.outcome }\n"
    "wits.action 'work' { effects = { done = true }, run = function(agent) agent:wait(1) end }\n"
    "wits.goal 'task' { ordered = true, wants = { done = true } }\n"
    "for i = 1, 5 do wits.tactic('t' .. i) {\n"
    "  priority = function(leader) return i == 1 or leader.target ~= nil end,\n"
    "  roles = { { name = 'hand', max = 6, suits = function(member) return not member.target end } },\n"
    "  stages = { { name = 'work', orders = { { role = 'hand', goal = 'task' } } } } } end\n"
    "wits.character 'loner' { goals = { 'task' }, actions = { 'work' }, senses = { sight = false } }\n"
    "wits.character 'trooper' { extends = 'loner', tactics = { 't1', 't2', 't3', 't4', 't5' } }\n";

static bool measure(const char *scripts, const char *character)
{
    wits_config config = wits_default_config();
    wits_error error;
    config.scripts = scripts;
    wits_runtime *ai = wits_create(&config, &error);
    if (!ai) {
        fprintf(stderr, "%s\n", error.message);
        return false;
    }
    for (int i = 0; i < AGENTS; i++) {
        int column = i / 5 % 50;
        int row = i / 250;
        wits_object_def def = wits_default_object_def();
        def.character = character;
        def.team = "red";
        def.position = wits_vec(column * 50.0 + i % 5, row * 50.0, 0);
        wits_add_agent(ai, &def);
    }
    double start = 0;
    for (int tick = -TICKS; tick < TICKS; tick++) {
        start = tick == 0 ? test_processor_seconds() : start;
        wits_tick(ai, 1.0 / 60);
    }
    double milliseconds = (test_processor_seconds() - start) * 1e3 / TICKS;
    wits_table *figures = wits_statistics(ai);
    printf("%-8s %5.0f squads, %.3f ms a tick, %.0f bytes an agent\n", character,
           wits_to_number(wits_table_get(figures, "squads"), 0), milliseconds,
           wits_to_number(wits_table_get(figures, "memory"), 0) / AGENTS);
    wits_table_release(figures);
    wits_destroy(ai);
    return true;
}

int main(void)
{
    scratch_folder folder;
    folder_create(&folder);
    folder_write(&folder, "main.lua", script);
    bool measured = measure(folder.path, "loner") && measure(folder.path, "trooper");
    folder_delete(&folder);
    return measured ? EXIT_SUCCESS : EXIT_FAILURE;
}
