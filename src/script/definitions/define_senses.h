/* What the files that compile perception have in common. Its tables are laid over defaults, so each helper here changes
 * a setting only if the table has that key. */
#ifndef WITS_DEFINITIONS_DEFINE_SENSES_H
#define WITS_DEFINITIONS_DEFINE_SENSES_H

#include "core/perception/rules.h"
#include "script/definitions/definitions.h"

#define MAX_FACTOR 100.0
#define SHORTEST_PERIOD 0.001 /* seconds */

static inline bool is_false(const node *at)
{
    return at && at->type == NODE_BOOLEAN && !at->boolean;
}

static inline void tune_number(reader *in, const node *table, const char *key, double *setting, double low, double high)
{
    *setting = wits_read_number(in, wits_read_field(table, key), *setting, low, high);
}

/* From 1 to `most`. */
static inline void tune_count(reader *in, const node *table, const char *key, uint32_t *setting, uint32_t most)
{
    *setting = (uint32_t)wits_read_integer(in, wits_read_field(table, key), (int32_t)*setting, 1, (int32_t)most);
}

static inline void tune_time(reader *in, const node *table, const char *key, micros *setting, double shortest)
{
    const node *at = wits_read_field(table, key);
    if (at)
        *setting = micros_from(wits_read_number(in, at, seconds_from(*setting), shortest, INFINITY));
}

static inline void tune_boolean(reader *in, const node *table, const char *key, bool *setting)
{
    *setting = wits_read_boolean(in, wits_read_field(table, key), *setting);
}

/* Compiles every wits.senses, once the memory types and sensors are known. */
void wits_define_named_senses(reader *in, perception_rules *rules);

#endif
