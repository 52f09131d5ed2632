/* Reading and writing a range of seeds. */
#include "cli/balance/range.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Returns what follows the seed, or NULL. */
static const char *read_seed(const char *text, uint64_t *seed)
{
    size_t digits = strspn(text, "0123456789");
    *seed = strtoull(text, NULL, 10);
    return digits > 0 && *seed <= LAST_SEED ? text + digits : NULL;
}

exit_status range_read(const invocation *call, seed_range *range)
{
    const char *given = option_text(call, "seeds", "");
    const char *rest = read_seed(given, &range->first);
    if (rest && strncmp(rest, "..", 2) == 0)
        rest = read_seed(rest + 2, &range->last);
    else
        *range = (seed_range){1, range->first};
    if (rest && !*rest && range->first <= range->last)
        return EXIT_OK;
    return report_usage(call, "--seeds takes A..B, or B alone for 1..B, with 0 <= A <= B <= %" PRIu64 ", not \"%s\"",
                        LAST_SEED, given);
}

range_words range_describe(seed_range range)
{
    range_words words;
    if (range.first == range.last)
        snprintf(words.text, sizeof words.text, "seed %" PRIu64, range.first);
    else
        snprintf(words.text, sizeof words.text, "seeds %" PRIu64 "..%" PRIu64, range.first, range.last);
    return words;
}
