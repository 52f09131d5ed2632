/* Definition tables. An input is a script, which is changed a table entry or a value at a time so that it stays Lua. */
#include "fuzz/harness.h"
#include "record/tampering.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    DEEPEST = 64
};

static void play(monkey *ape, int steps)
{
    for (int i = 0; i < steps; i++)
        monkey_step(ape);
    question_monkey(ape);
}

/* What loads is played, saved and loaded, and then has the first script reloaded over it, and the other way round. */
static bool try_script(const uint8_t *bytes, size_t length)
{
    monkey ape;
    char *script = calloc(length + 1, 1);
    assert_non_null(script);
    bool is_taken = monkey_start_with(&ape, 1 + length % 4, NULL, memcpy(script, bytes, length));
    assert_true(is_taken || strstr(ape.error.message, ".lua:") || strstr(ape.error.message, "monkey.lua"));
    if (is_taken) {
        const void *saved;
        play(&ape, 16);
        wits_table_release(wits_warnings(ape.ai));
        wits_table_release(wits_describe_scripts(ape.ai));
        assert_int_equal(wits_save(ape.ai, &saved, &length), WITS_OK);
        if (wits_load(ape.ai, saved, length) != WITS_OK)
            fail_msg("%s", wits_last_error(ape.ai));
        for (int turn = 0; turn < 2; turn++) {
            play(&ape, 3);
            ape.script = turn ? script : every_kind_script();
            wits_reload(ape.ai);
        }
        play(&ape, 3);
        monkey_end(&ape);
    }
    free(script);
    return is_taken;
}

static void sow_scripts(take_seed_fn take, void *user)
{
    take(user, (const uint8_t *)every_kind_script(), strlen(every_kind_script()));
}

/* ---- Changing one ---- */

typedef struct span {
    size_t start, end;
} span;

/* Of a table. Without a key, its value is the whole. */
typedef struct entry {
    span whole;
    size_t value;
} entry;

/* Two of each thing that a script holds, all being as likely. */
typedef struct findings {
    random_stream *dice;
    uint32_t entries_met, numbers_met, strings_met;
    entry entries[2];
    span number, strings[2];
} findings;

static bool is_word(const draft *script, span token, const char *word)
{
    return token.end - token.start == strlen(word) && memcmp(script->bytes + token.start, word, strlen(word)) == 0;
}

/* A name, a number, a string, a comment, or any one byte. */
static span token_at(const draft *script, size_t start)
{
    const uint8_t *text = script->bytes;
    size_t end = start + 1;
    bool is_comment = text[start] == '-' && end < script->length && text[end] == '-';
    if (is_comment || text[start] == '"')
        while (end < script->length && text[end++] != (is_comment ? '\n' : '"'))
            continue;
    else if (isalnum(text[start]))
        while (end < script->length && (isalnum(text[end]) || text[end] == '_' || text[end] == '.'))
            end++;
    return (span){start, end};
}

static void note_entry(findings *found, entry met)
{
    found->entries_met++;
    for (int i = 0; i < 2; i++)
        if (random_below(found->dice, found->entries_met) == 0)
            found->entries[i] = met;
}

static void note_constant(findings *found, const draft *script, span token)
{
    uint8_t first = script->bytes[token.start];
    if (isdigit(first) && random_below(found->dice, ++found->numbers_met) == 0)
        found->number = token;
    found->strings_met += first == '"';
    for (int i = 0; first == '"' && i < 2; i++)
        if (random_below(found->dice, found->strings_met) == 0)
            found->strings[i] = token;
}

static void survey(findings *found, const draft *script)
{
    struct {
        bool is_table;
        entry current;
    } open[DEEPEST] = {{0}};
    int depth = 0;
    size_t last_end = 0; /* of what is not blank */
    for (span token = {0}; token.end < script->length;) {
        token = token_at(script, token.end);
        uint8_t first = script->bytes[token.start];
        entry *current = &open[depth].current;
        note_constant(found, script, token);
        if (open[depth].is_table && first == '=' && current->value == current->whole.start)
            current->value = token.end;
        if (open[depth].is_table && (first == ',' || first == '}')) {
            if (last_end > current->whole.start)
                note_entry(found, (entry){{current->whole.start, token.start}, current->value});
            *current = (entry){{token.end, 0}, token.end};
        }
        if (depth + 1 < DEEPEST && (first == '{' || first == '(' || is_word(script, token, "function") ||
                                    is_word(script, token, "if") || is_word(script, token, "do"))) {
            open[++depth].is_table = first == '{';
            open[depth].current = (entry){{token.end, 0}, token.end};
        } else if (depth > 0 && (first == '}' || first == ')' || is_word(script, token, "end"))) {
            depth--;
        }
        last_end = isspace(first) ? last_end : token.end;
    }
}

static const char *const numbers[] = {"0",
                                      "1",
                                      "2",
                                      "(-1)",
                                      "0.5",
                                      "1e-9",
                                      "1e-300",
                                      "8",
                                      "9",
                                      "16",
                                      "17",
                                      "32",
                                      "33",
                                      "64",
                                      "65",
                                      "100",
                                      "255",
                                      "256",
                                      "360",
                                      "1024",
                                      "4096",
                                      "65536",
                                      "1e6",
                                      "1e9",
                                      "2147483647",
                                      "(-2147483648)",
                                      "4294967296",
                                      "1e18",
                                      "1e300",
                                      "(-1e300)",
                                      "math.huge",
                                      "(-math.huge)",
                                      "(0/0)",
                                      "math.maxinteger",
                                      "math.mininteger"};

static const char *const values[] = {
    "nil",
    "true",
    "false",
    "\"\"",
    "\"%s%n\"",
    "\"a\\0b\"",
    "(\"x\"):rep(300)",
    "{}",
    "{{}}",
    "{1, 2}",
    "{2, 1}",
    "{0, 0}",
    "{nil, 1}",
    "{[true] = 1}",
    "{x = 1}",
    "{0, math.huge}",
    "wits",
    "wits.arg",
    "wits.none",
    "wits.ref",
    "wits.location",
    "wits.outcome",
    "wits.int(0, 2147483647)",
    "wits.int(3, 1)",
    "wits.enum {}",
    "wits.enum {\"a\", \"a\"}",
    "wits.external(wits.ref)",
    "wits.shared(wits.int(0, 9))",
    "wits.shared(wits.ref, 'world')",
    "wits.at_least(9)",
    "wits.at_most(-1)",
    "wits.add(2147483647)",
    "wits.vector(1e300, 0, 0)",
    "wits.vector(1, 2, 0)",
    "print",
    "function() end",
    "function(...) return ... end",
    "function() return 0/0 end",
    "function() return math.huge end",
    "function() return {{}} end",
    "function() return \"again\" end",
    "function() return -1, {} end",
    "function() error({}) end",
    "(function() local t = {} t[1] = t return t end)()",
    "(function() local t = {} for i = 1, 70 do t[i] = \"n\" .. i end return t end)()",
    "(function() local t = {} for i = 1, 70 do t[\"n\" .. i] = false end return t end)()"};

static void put(draft *script, span place, const char *words)
{
    draft_replace(script, place.start, place.end, words, strlen(words));
}

static void copy(draft *script, span place, span source)
{
    draft_replace(script, place.start, place.end, script->bytes + source.start, source.end - source.start);
}

static void bend_script(random_stream *dice, draft *script)
{
    findings found = {.dice = dice};
    survey(&found, script);
    const entry *it = &found.entries[0];
    const entry *other = &found.entries[1];
    span value = {it->value, it->whole.end};
    uint32_t how = random_below(dice, 12);
    if (found.entries_met == 0)
        return;
    if (how < 4)
        put(script, found.number, ANY_OF(dice, numbers));
    else if (how < 6)
        put(script, value, ANY_OF(dice, values));
    else if (how == 6)
        copy(script, found.strings[0], found.strings[1]);
    else if (how == 7)
        copy(script, value, (span){other->value, other->whole.end});
    else if (how == 8)
        copy(script, (span){it->whole.start, it->value}, (span){other->whole.start, other->value});
    else if (how == 9 && script->bytes[it->whole.end] == ',') /* repeats it, with its comma */
        copy(script, (span){it->whole.start, it->whole.start}, (span){it->whole.start, it->whole.end + 1});
    else
        put(script, (span){it->whole.start, it->whole.end + (script->bytes[it->whole.end] == ',')}, "");
}

const harness definition_harness = {"definitions", try_script, sow_scripts, bend_script};
