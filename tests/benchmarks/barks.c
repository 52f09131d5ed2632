/* What a bark costs as its table grows. Every rule is on one concept, so only their conditions tell them apart. */
#include "helpers/system.h"
#include "support/hash.h"

#include <wits/wits.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    MOODS = 5,
    WEAPONS = 4,
    QUESTIONS = 1024
};

static const char script[] =
    "local wits = require 'wits'\n"
    "wits.facts { mood = wits.int(0, 4) }\n"
    "local rules = { { on = 'look', say = 'Something is up.' } }\n"
    "for i = 0, %d do\n"
    "  rules[#rules + 1] = { on = 'look', say = { 'One ' .. i, 'Two ' .. i }, when = { mood = i %% 5 },\n"
    "                        context = { weapon = i // 5 %% 4, room = 'room ' .. i // 20 } }\n"
    "end\n"
    "wits.barks 'many' (rules)\n"
    "wits.character 'talker' { barks = { 'many' } }\n";

static bool write_script(void *user, const char *root, wits_add_script_fn add, void *scripts)
{
    char source[1024];
    (void)root;
    add(scripts, "barks.lua", source, (size_t)snprintf(source, sizeof source, script, *(const int *)user - 1));
    return true;
}

static double seconds_since(double start)
{
    return test_processor_seconds() - start;
}

/* Each request is followed by a tick that speaks it. Gives the number of lines that came from a specific rule. */
static long converse(wits_runtime *ai, wits_id talker, wits_table *const *contexts, long requests)
{
    long specific = 0;
    for (long i = 0; i < requests; i++) {
        wits_set_fact(ai, talker, "mood", wits_integer(i / QUESTIONS % MOODS));
        wits_say(ai, talker, "look", WITS_NONE, contexts[i % QUESTIONS]);
        wits_tick(ai, 0.001);
        for (const wits_event *event; (event = wits_next_event(ai));)
            specific += event->type == WITS_EVENT_BARK && event->text[0] != 'S';
        wits_finish_bark(ai, talker, NULL);
    }
    return specific;
}

static bool measure(int rule_count, long requests)
{
    wits_config config = wits_default_config();
    config.scripts = "barks";
    config.user = &rule_count;
    config.read_scripts = write_script;
    wits_error error;
    double start = test_processor_seconds();
    wits_runtime *ai = wits_create(&config, &error);
    double loading = seconds_since(start);
    if (!ai) {
        fprintf(stderr, "%s\n", error.message);
        return false;
    }
    wits_object_def def = wits_default_object_def();
    def.character = "talker";
    wits_id talker = wits_add_agent(ai, &def);
    wits_table *contexts[QUESTIONS];
    random_stream random = random_start(1, 0);
    for (int i = 0; i < QUESTIONS; i++) {
        char room[32];
        snprintf(room, sizeof room, "room %u", random_below(&random, (uint32_t)rule_count / (MOODS * WEAPONS)));
        contexts[i] = wits_table_create(ai);
        wits_table_set(contexts[i], "room", wits_string(room));
        wits_table_set(contexts[i], "weapon", wits_integer(random_below(&random, WEAPONS)));
    }

    start = test_processor_seconds();
    long specific = converse(ai, talker, contexts, requests);
    double speaking = seconds_since(start);
    wits_table *totals = wits_statistics(ai);
    double tried = wits_to_number(wits_table_get(wits_to_table(wits_table_get(totals, "barks")), "rules_tried"), 0);
    printf("%6d rules: loaded in %6.1f ms; %5.0f ns and %.2f rules tried for each line spoken\n", rule_count,
           loading * 1e3, speaking * 1e9 / (double)requests, tried / (double)requests);

    wits_table_release(totals);
    for (int i = 0; i < QUESTIONS; i++)
        wits_table_release(contexts[i]);
    wits_destroy(ai);
    return specific == requests;
}

/* The argument, if there is one, is the number of requests. */
int main(int count, char **arguments)
{
    long requests = count > 1 ? strtol(arguments[1], NULL, 10) : 500000;
    return measure(100, requests) && measure(1000, requests) && measure(10000, requests) ? 0 : 1;
}
