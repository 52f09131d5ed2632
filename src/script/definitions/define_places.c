/* Kinds of place. */
#include "core/places/validity.h"
#include "script/definitions/definitions.h"

const char *const wits_place_kinds[] = {"place_kind", NULL};

static void read_terms(reader *in, const node *body, place_terms *terms)
{
    const node *max_range = wits_read_field(body, "max_range");
    terms->spacing = wits_read_number(in, wits_read_field(body, "spacing"), 0, 0, 100);
    terms->min_range = wits_read_number(in, wits_read_field(body, "min_range"), 0, 0, WITS_MAX_COORDINATE);
    terms->max_range = wits_read_number(in, max_range, INFINITY, 0, INFINITY);
    terms->least_cosine = wits_validity_least_cosine(wits_read_number(in, wits_read_field(body, "arc"), 360, 0, 360));
    terms->clearance = wits_read_number(in, wits_read_field(body, "clearance"), 0, 0, 10000);
    terms->hides = wits_read_number(in, wits_read_field(body, "hides"), 0, 0, 100);
    if (terms->max_range < terms->min_range)
        wits_read_error(in, max_range, "has a `max_range` below its `min_range`, so no place of it is ever valid");
    const node *avoid = wits_read_field(body, "avoid");
    const node *names = NULL;
    uint32_t count = wits_read_list(in, avoid, &names);
    if (count > MAX_AVOIDED_MARKS)
        wits_read_error(in, avoid, "avoids %u marks, but the limit is %d", (unsigned)count, (int)MAX_AVOIDED_MARKS);
    for (uint32_t i = 0; i < count && i < MAX_AVOIDED_MARKS; i++)
        terms->avoid[i] = wits_read_symbol(in, wits_read_string(in, &names[i], ""));
}

void wits_define_places(reader *in, definitions *out)
{
    static const char *const keys[] = {"radius", "must_be_seen", "exposure",  "animation", "after", "once",  "spacing",
                                       "avoid",  "min_range",    "max_range", "clearance", "arc",   "hides", NULL};
    const declarations *declared = wits_read_kind(in, "place_kind");
    place_kind *kinds = wits_read_alloc(in, declared->count, sizeof *kinds);
    for (uint32_t i = 0; i < declared->count; i++) {
        const node *body = &declared->items[i].body;
        place_kind *kind = &kinds[i];
        wits_read_record(in, body, keys);
        kind->name = wits_read_symbol(in, declared->items[i].name);
        kind->traits.radius = wits_read_number(in, wits_read_field(body, "radius"), DEFAULT_RADIUS, 0.01, 10000);
        kind->traits.exposure = wits_read_number(in, wits_read_field(body, "exposure"), -1, 0, 1);
        kind->traits.must_be_seen = wits_read_boolean(in, wits_read_field(body, "must_be_seen"), false);
        kind->animation = wits_read_keep(in, wits_read_string(in, wits_read_field(body, "animation"), NULL));
        kind->after = wits_read_keep(in, wits_read_string(in, wits_read_field(body, "after"), NULL));
        kind->once = wits_read_boolean(in, wits_read_field(body, "once"), false);
        read_terms(in, body, &kind->terms);
    }
    out->places = (place_rules){kinds, declared->count};
}
