/* A record: one seed's line of JSON, which docs/tools/balancing.md describes. Each stands alone, so that files of them
 * can be split, joined and shuffled. */
#ifndef WITS_CLI_BALANCE_RECORD_H
#define WITS_CLI_BALANCE_RECORD_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    RECORD_FORMAT = 1,
    MOST_SIDES = 2 /* sets of scripts, each of which has a fight in the record */
};

/* The parts of a fight. Each from SECTION_MEASURES to SECTION_LINES is an object of numbers. */
typedef enum section {
    SECTION_OUTCOME, /* a string */
    SECTION_MEASURES,
    SECTION_GOALS,
    SECTION_ACTIONS,
    SECTION_TACTICS,
    SECTION_BARKS,
    SECTION_LINES,
    SECTION_WARNINGS, /* this and the next are lists of strings */
    SECTION_ERRORS,
    SECTION_COUNT
} section;

const char *section_key(section part);

uint64_t record_seed(const json_t *record);
/* NULL past the last side. */
json_t *record_fight(const json_t *record, size_t side);
/* The "path" or "hash" of a record's "scenario" or "map", or of a fight's "scripts"; NULL when there is none. */
const char *record_source(const json_t *owner, const char *source, const char *field);

/* The first field that is missing or wrong, or NULL. */
const char *record_flaw(const json_t *record);
/* What keeps two sound records from being counted together, such as "other scripts"; or NULL. */
const char *record_mismatch(const json_t *record, const json_t *other);
/* Whether the same happened in both. Messages are left out, since they hold paths. */
bool record_agrees(const json_t *record, const json_t *other);

#endif
