/* `wits check`: every load error and warning, and what the characters expect of the game. */
#include "cli/commands.h"
#include "cli/scripts_runtime.h"
#include "playground/names.h"
#include "support/spelling.h"

#include <string.h>

enum {
    LIST_MARGIN = 14,
    LIST_WIDTH = 100
};

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static const wits_table *part_of(const wits_table *table, const char *key)
{
    return wits_to_table(wits_table_get(table, key));
}

static const wits_table *row_of(const wits_table *list, size_t index)
{
    return wits_to_table(wits_table_value(list, index));
}

static const char *text_of(const wits_table *row, const char *key)
{
    return wits_to_string(wits_table_get(row, key), "");
}

static size_t print_all(const wits_table *lines, const char *margin, FILE *out)
{
    for (size_t i = 0; i < wits_table_count(lines); i++)
        print(out, "%s%s\n", margin, wits_table_value(lines, i).as.string);
    return wits_table_count(lines);
}

/* ---- The contract ---- */

static void print_names(const char *label, const wits_table *rows, FILE *out)
{
    size_t column = LIST_MARGIN;
    for (size_t i = 0, count = wits_table_count(rows); i < count; i++) {
        const char *name = text_of(row_of(rows, i), "name");
        if (i == 0 || column + strlen(name) > LIST_WIDTH) {
            print(out, i ? "\n  %-*s" : "  %-*s", LIST_MARGIN - 3, i ? "" : label);
            column = LIST_MARGIN;
        }
        print(out, i + 1 < count ? " %s," : " %s\n", name);
        column += strlen(name) + 2;
    }
}

static bool is_cast(const scenario *rules, const char *character)
{
    for (int i = 0; i < rules->cast.count; i++)
        if (rules->cast.items[i].character.text && strcmp(rules->cast.items[i].character.text, character) == 0)
            return true;
    return false;
}

/* `play` is NULL without a scenario. */
static void print_contract(const wits_table *contract, const game *play, FILE *out)
{
    static const char *const sections[] = {"animations", "facts", "own_facts", "places",    "noises",
                                           "signals",    "props", "kinds",     "functions", "events"};
    const wits_table *characters = part_of(contract, "characters");
    for (size_t i = 0; i < wits_table_count(characters); i++) {
        const char *name = wits_table_key(characters, i).as.string;
        const wits_table *expected = row_of(characters, i);
        if (play && !is_cast(play->rules, name))
            continue;
        print(out, "character \"%s\"\n", name);
        for (size_t k = 0; k < COUNT_OF(sections); k++)
            print_names(sections[k], part_of(expected, sections[k]), out);
        print_all(part_of(expected, "computed"), "  and a name that is computed at ", out);
        if (wits_to_boolean(wits_table_get(expected, "cut"), false))
            print(out, "  and more: its scripts are too large to read whole\n");
    }
    if (wits_table_count(part_of(contract, "stimuli")) > 0)
        print(out, "every character\n");
    print_names("stimuli", part_of(contract, "stimuli"), out);
}

/* ---- A scenario against the contract ---- */

/* Whether the scenario lacks an animation or a function. If so, `words` say that. */
static bool lacks(const scenario *rules, const char *section, const char *name, char *words, size_t size)
{
    if (strcmp(section, "animations") == 0) {
        scenario_describe_unknown(rules, RULE_ANIMATION, name, words, size);
        return scenario_find(rules, RULE_ANIMATION, name) == NO_INDEX;
    }
    spelling guess = {.typed = name};
    for (int i = 0; i < rules->functions.count; i++) {
        if (strcmp(rules->functions.items[i].key.text, name) == 0)
            return false;
        wits_spelling_offer(&guess, rules->functions.items[i].key.text);
    }
    wits_format(words, size, "wits.game.%s is not among the scenario's `functions`%s", name,
                wits_spelling_hint(&guess).text);
    return true;
}

/* The stock scripts are left out, because they have actions for things that a scenario need not have. */
static size_t print_lacks(const game *play, const wits_table *characters, const char *section, wits_table *said,
                          FILE *out)
{
    size_t count = 0;
    for (size_t i = 0; i < wits_table_count(characters); i++) {
        const wits_table *rows = part_of(row_of(characters, i), section);
        for (size_t k = 0; is_cast(play->rules, wits_table_key(characters, i).as.string) && k < wits_table_count(rows);
             k++) {
            const wits_table *row = row_of(rows, k);
            char words[600];
            if (wits_to_boolean(wits_table_get(row, "stock"), false) ||
                !lacks(play->rules, section, text_of(row, "name"), words, sizeof words) ||
                wits_table_get(said, words).type != WITS_NIL)
                continue;
            wits_table_set(said, words, wits_boolean(true));
            print(out, "%s:%d: warning: %s\n", text_of(row, "file"),
                  (int)wits_to_number(wits_table_get(row, "line"), 0), words);
            count++;
        }
    }
    return count;
}

/* Making the game has checked only the cast members that the level places. */
static size_t print_unknown_characters(const scenario *rules, const wits_table *characters, FILE *out)
{
    size_t count = 0;
    for (int i = 0; i < rules->cast.count; i++) {
        mention named = rules->cast.items[i].character;
        if (!named.text || part_of(characters, named.text))
            continue;
        spelling guess = {.typed = named.text};
        for (size_t k = 0; k < wits_table_count(characters); k++)
            wits_spelling_offer(&guess, wits_table_key(characters, k).as.string);
        print(out, "%s: warning: unknown character \"%s\"%s\n", named.where, named.text,
              wits_spelling_hint(&guess).text);
        count++;
    }
    return count;
}

static size_t print_scenario_warnings(const game *play, const wits_table *contract, FILE *out)
{
    const wits_table *characters = part_of(contract, "characters");
    wits_table *said = wits_table_create(play->ai);
    size_t count = print_unknown_characters(play->rules, characters, out);
    count += print_lacks(play, characters, "animations", said, out);
    count += print_lacks(play, characters, "functions", said, out);
    wits_table_release(said);
    return count;
}

/* ---- The command ---- */

/* `count` is of the warnings that have been printed already. */
static exit_status check(const invocation *call, wits_runtime *runtime, const game *play, size_t count)
{
    bool needs_contract = play || option_given(call, "contract");
    wits_table *warnings = play ? game_warnings(play) : wits_warnings(runtime);
    wits_table *scripts = wits_describe_scripts(runtime);
    wits_table *contract = needs_contract ? wits_contract(runtime) : NULL;
    bool is_whole = warnings && scripts && (contract || !needs_contract);
    exit_status status = is_whole ? EXIT_OK : report_refusal(call, runtime, call->operand);
    if (option_given(call, "contract"))
        print_contract(contract, play, call->out);
    /* The runtime's warnings only count the problems of translations. */
    const wits_table *languages = part_of(scripts, "languages");
    for (size_t i = 0; i < wits_table_count(languages); i++)
        print_all(part_of(row_of(languages, i), "problems"), "", call->out);
    count += print_all(warnings, "", call->out);
    if (play && contract)
        count += print_scenario_warnings(play, contract, call->out);
    size_t characters = wits_table_count(part_of(scripts, "characters"));
    if (status == EXIT_OK && count == 0)
        print(call->out, "ok: %zu character%s\n", characters, plural(characters));
    wits_table_release(warnings);
    wits_table_release(scripts);
    wits_table_release(contract);
    return count > 0 && option_given(call, "strict") ? EXIT_FAULT : status;
}

/* A level or a cast that does not load is only a warning, because build scripts rely on the status for the scripts. */
static exit_status check_scenario(const invocation *call, wits_runtime *scripts_alone)
{
    wits_error error;
    game *play = game_create(&(game_options){.scenario = call->operand, .seed = 1}, &error);
    if (!play) {
        print_lines(call->out, "", error.message);
        print(call->out, "%s: warning: the scenario cannot start, so only its scripts were checked\n", call->operand);
        return check(call, scripts_alone, NULL, 1);
    }
    names_give_all(play);
    exit_status status = check(call, play->ai, play, 0);
    game_destroy(play);
    return status;
}

/* The scripts are loaded by themselves first, which lists every one of their errors and prints. */
static exit_status run_check(const invocation *call)
{
    wits_runtime *runtime = open_scripts(call, call->out);
    if (!runtime)
        return EXIT_FAULT;
    exit_status status = scenario_exists(call->operand) ? check_scenario(call, runtime) : check(call, runtime, NULL, 0);
    wits_destroy(runtime);
    return status;
}

static const option options[] = {
    {.name = "strict", .type = OPTION_FLAG, .help = "end with status 1 for a warning too"},
    {.name = "contract", .type = OPTION_FLAG, .help = "also list what each character expects of the game"},
    {0},
};

const command check_command = {
    .name = "check",
    .operand = "SCRIPTS",
    .summary = "List every load error and warning, as file:line: message",
    .details =
        "SCRIPTS is a .lua file, a folder of them, or a scenario, whose cast and level are checked too. A warning\n"
        "is about something that loads, but would leave a character standing still, an action unused or a\n"
        "misspelt name ignored. Missing and stale translations are listed too.",
    .options = options,
    .run = run_check,
};
