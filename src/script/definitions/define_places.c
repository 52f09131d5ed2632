/* Kinds of place. */
#include "script/definitions/definitions.h"

const char *const wits_place_kinds[] = {"place_kind", NULL};

void wits_define_places(reader *in, definitions *out)
{
    static const char *const keys[] = {"radius", "must_be_seen", "exposure", NULL};
    const declarations *declared = wits_read_kind(in, "place_kind");
    place_kind *kinds = wits_read_alloc(in, declared->count, sizeof *kinds);
    for (uint32_t i = 0; i < declared->count; i++) {
        const node *body = &declared->items[i].body;
        object_traits traits = DEFAULT_TRAITS;
        wits_read_record(in, body, keys);
        traits.radius = wits_read_number(in, wits_read_field(body, "radius"), traits.radius, 0.01, 10000);
        traits.exposure = wits_read_number(in, wits_read_field(body, "exposure"), traits.exposure, 0, 1);
        traits.must_be_seen = wits_read_boolean(in, wits_read_field(body, "must_be_seen"), false);
        kinds[i] = (place_kind){wits_read_symbol(in, declared->items[i].name), traits};
    }
    out->places = (place_rules){kinds, declared->count};
}
