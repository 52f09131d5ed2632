/* Reading records, and checking those that come from a file. */
#include "cli/balance/record.h"

#include "cli/balance/range.h"

#include <math.h>
#include <string.h>

/* Far above any count, and low enough for sums of squares. */
static const double largest_number = 1e100;

const char *section_key(section part)
{
    static const char *const keys[SECTION_COUNT] = {"outcome", "measures", "goals",    "actions", "tactics",
                                                    "barks",   "lines",    "warnings", "errors"};
    return keys[part];
}

uint64_t record_seed(const json_t *record)
{
    return (uint64_t)json_integer_value(json_object_get(record, "seed"));
}

json_t *record_fight(const json_t *record, size_t side)
{
    return json_array_get(json_object_get(record, "fights"), side);
}

const char *record_source(const json_t *owner, const char *source, const char *field)
{
    return json_string_value(json_object_get(json_object_get(owner, source), field));
}

static bool has_source(const json_t *owner, const char *source)
{
    return record_source(owner, source, "path") && record_source(owner, source, "hash");
}

static bool is_sound(section part, json_t *content)
{
    if (part == SECTION_OUTCOME)
        return json_is_string(content);
    if (part >= SECTION_WARNINGS) {
        for (size_t i = 0; i < json_array_size(content); i++)
            if (!json_is_string(json_array_get(content, i)))
                return false;
        return json_is_array(content);
    }
    for (void *each = json_object_iter(content); each; each = json_object_iter_next(content, each)) {
        const json_t *number = json_object_iter_value(each);
        if (!json_is_number(number) || fabs(json_number_value(number)) > largest_number)
            return false;
    }
    return json_is_object(content);
}

static const char *fight_flaw(const json_t *fight)
{
    for (section part = 0; part < SECTION_COUNT; part++)
        if (!is_sound(part, json_object_get(fight, section_key(part))))
            return section_key(part);
    return has_source(fight, "scripts") ? NULL : "scripts";
}

const char *record_flaw(const json_t *record)
{
    const json_t *seconds = json_object_get(record, "seconds");
    if (json_integer_value(json_object_get(record, "format")) != RECORD_FORMAT)
        return "format";
    if (!json_is_integer(json_object_get(record, "seed")) || record_seed(record) > LAST_SEED)
        return "seed";
    if (!json_is_string(json_object_get(record, "wits")))
        return "wits";
    if (!has_source(record, "scenario"))
        return "scenario";
    if (json_object_get(record, "map") && !has_source(record, "map"))
        return "map";
    if (seconds && !(json_is_number(seconds) && json_number_value(seconds) >= 0))
        return "seconds";
    if (!record_fight(record, 0) || record_fight(record, MOST_SIDES))
        return "fights";
    const char *flaw = NULL;
    for (size_t side = 0; !flaw && record_fight(record, side); side++)
        flaw = fight_flaw(record_fight(record, side));
    return flaw;
}

static bool has_same_source(const json_t *owner, const json_t *other, const char *source)
{
    const char *hash = record_source(owner, source, "hash");
    const char *other_hash = record_source(other, source, "hash");
    return hash && other_hash ? strcmp(hash, other_hash) == 0 : hash == other_hash;
}

static double seconds_of(const json_t *record)
{
    const json_t *seconds = json_object_get(record, "seconds");
    return seconds ? json_number_value(seconds) : -1;
}

const char *record_mismatch(const json_t *record, const json_t *other)
{
    if (!json_equal(json_object_get(record, "wits"), json_object_get(other, "wits")))
        return "another version of Wits";
    if (!has_same_source(record, other, "scenario"))
        return "another scenario or level";
    if (!has_same_source(record, other, "map"))
        return "another --map";
    if (seconds_of(record) != seconds_of(other))
        return "another --seconds";
    if (!has_same_source(record_fight(record, 0), record_fight(other, 0), "scripts"))
        return "other scripts";
    return has_same_source(record_fight(record, 1), record_fight(other, 1), "scripts") ? NULL : "another --against";
}

/* By value, since a tool that has passed the line on may have written 2.0 as 2. */
static bool has_same_numbers(json_t *numbers, const json_t *others)
{
    for (void *each = json_object_iter(numbers); each; each = json_object_iter_next(numbers, each))
        if (json_number_value(json_object_iter_value(each)) !=
            json_number_value(json_object_get(others, json_object_iter_key(each))))
            return false;
    return json_object_size(numbers) == json_object_size(others);
}

bool record_agrees(const json_t *record, const json_t *other)
{
    for (size_t side = 0; record_fight(record, side); side++) {
        for (section part = 0; part < SECTION_WARNINGS; part++) {
            json_t *mine = json_object_get(record_fight(record, side), section_key(part));
            const json_t *theirs = json_object_get(record_fight(other, side), section_key(part));
            if (part == SECTION_OUTCOME ? !json_equal(mine, theirs) : !has_same_numbers(mine, theirs))
                return false;
        }
    }
    return true;
}
