/* Validity: whether a place is of use to an agent against the threat that it believes in, and if not, why not. */
#include "core/places/validity.h"

#include "core/places/uses.h"
#include "support/portable_math.h"

const char *wits_validity_name(place_fault found)
{
    static const char *const names[PLACE_FAULTS] = {
        NULL,    "unknown", "too_near", "too_far", "flanked", "crosses_threat", "used",
        "taken", "crowded", "marked",   "unready", "exposed", "unreachable",    "pending"};
    return names[found];
}

double wits_validity_least_cosine(double arc)
{
    /* The slack keeps a threat that is exactly on the edge of the arc inside it. */
    return arc >= 360 ? -INFINITY : wits_math_cos(arc * 3.14159265358979323846 / 360) - 1e-9;
}

static wits_vec3 level_direction(const place_system *places, wits_vec3 direction)
{
    wits_vec3 up = places->scene->objects.up;
    return vec_unit(vec_sub(direction, vec_scale(up, vec_dot(direction, up))), wits_vec(0, 0, 0));
}

/* A path that only ever leads away from the threat does not cross it, however close it starts. */
static bool crosses_threat(const place_judge *judge, wits_vec3 position, double clearance)
{
    wits_vec3 way = vec_sub(position, judge->position);
    double along = vec_dot(vec_sub(judge->threat.position, judge->position), way);
    if (clearance <= 0 || along <= 0 || vec_dot(way, way) <= DEFAULT_RADIUS * DEFAULT_RADIUS)
        return false;
    wits_vec3 nearest = vec_add(judge->position, vec_scale(way, fmin(along / vec_dot(way, way), 1)));
    return vec_distance(nearest, judge->threat.position) < clearance;
}

place_fault wits_validity_of_layout(const place_system *places, const place_judge *judge, const place_terms *terms,
                                    wits_vec3 position, wits_vec3 facing)
{
    if (!judge->threatened)
        return PLACE_VALID;
    wits_vec3 toward = vec_sub(judge->threat.position, position);
    double range = vec_length(toward);
    if (range < terms->min_range)
        return PLACE_TOO_NEAR;
    if (range > terms->max_range)
        return PLACE_TOO_FAR;
    if (terms->least_cosine > -INFINITY &&
        vec_dot(level_direction(places, toward), level_direction(places, facing)) < terms->least_cosine)
        return PLACE_FLANKED;
    return crosses_threat(judge, position, terms->clearance) ? PLACE_CROSSES_THREAT : PLACE_VALID;
}

place_fault wits_validity_of_ground(place_system *places, const place_judge *judge, const place_terms *terms,
                                    located spot)
{
    wits_value reference = spot.id ? wits_reference(spot.id) : wits_vector(spot.position);
    wits_id holder = wits_claims_holder(&places->claims, reference);
    if ((holder || places->claims.waiters.count > 0) && wits_places_ahead(places, judge->agent, reference) > 0)
        return PLACE_TAKEN;
    if (!holder && wits_surroundings_is_crowded(places, judge->around, judge->agent, terms->spacing, spot.position))
        return PLACE_CROWDED;
    for (int i = 0; i < MAX_AVOIDED_MARKS && terms->avoid[i]; i++)
        if (wits_surroundings_is_marked(places, judge->around, judge->agent, terms->avoid[i], spot.position))
            return PLACE_MARKED;
    return PLACE_VALID;
}

/* A place's own props override its kind's terms. One pass costs less than looking each up. */
static void read_props(const wits_table *props, place_terms *terms, bool *used, bool *waits)
{
    for (uint32_t i = 0; props && i < props->entries.count; i++) {
        const char *key = wits_to_string(table_key_at(props, i), "");
        if (key[0] != 'u' && key[0] != 'a' && key[0] != 'm' && key[0] != 'h')
            continue;
        wits_value value = table_value_at(props, i);
        double number = wits_to_number(value, NAN);
        if (key[0] == 'u' && strcmp(key, "used") == 0)
            *used = value_is_true(value);
        else if (key[0] == 'a' && strcmp(key, "after") == 0)
            *waits = true;
        else if (isnan(number))
            continue;
        else if (strcmp(key, "arc") == 0)
            terms->least_cosine = wits_validity_least_cosine(clamp(number, 0, 360));
        else if (strcmp(key, "min_range") == 0)
            terms->min_range = number;
        else if (strcmp(key, "max_range") == 0)
            terms->max_range = number;
        else if (strcmp(key, "hides") == 0)
            terms->hides = clamp(number, 0, 100);
    }
}

static inline place_terms terms_for(const place_system *places, const place_judge *judge, const place_kind *kind)
{
    surroundings *around = judge->around;
    if (!around)
        return wits_places_terms(places, kind, judge->agent);
    if (around->kind != kind)
        around->terms = wits_places_terms(places, kind, judge->agent);
    around->kind = kind;
    return around->terms;
}

place_fault wits_validity_before_raycast(place_system *places, const place_judge *judge, wits_id place,
                                         const belief *known, double *hides)
{
    const object *truth = objects_find(&places->scene->objects, place);
    const place_kind *kind = wits_places_kind(places, truth ? truth->kind : 0);
    bool is_place = truth && truth->type == OBJECT_PLACE;
    *hides = 0;
    if (is_place && truth->suspended)
        return PLACE_UNKNOWN;
    place_terms terms = terms_for(places, judge, kind);
    bool used = false;
    bool waits = kind->after != NULL;
    places->work += 20 + wits_table_count(known->props);
    read_props(known->props, &terms, &used, &waits);
    /* The agent cannot know the facing of anything but a place. */
    if (!is_place)
        terms.least_cosine = -INFINITY;
    located spot = {place, known->position};
    place_fault found =
        wits_validity_of_layout(places, judge, &terms, known->position, is_place ? truth->facing : wits_vec(0, 0, 0));
    if (found)
        return found;
    if (used && kind->once)
        return PLACE_USED;
    if ((found = wits_validity_of_ground(places, judge, &terms, spot)))
        return found;
    wits_id first = WITS_NONE;
    if (waits && truth && !wits_uses_next(places, judge->agent, place, &first))
        return PLACE_UNREADY;
    /* The cover is not in position until `first` is used, so there is nothing to raycast against. */
    if (first)
        return wits_places_rival(places, judge->agent, wits_reference(first)) ? PLACE_TAKEN : PLACE_VALID;
    *hides = judge->threatened ? terms.hides : 0;
    return PLACE_VALID;
}

place_fault wits_validity_of_exposure(place_system *places, const place_judge *judge, located spot, double hides,
                                      bool *sure)
{
    *sure = true;
    if (hides <= 0)
        return PLACE_VALID;
    line_request line = {.from = judge->threat, .to = spot, .from_height = DEFAULT_EYE, .to_height = hides};
    return wits_lines_is_clear(&places->lines, judge->agent, &line, sure) ? PLACE_EXPOSED : PLACE_VALID;
}

place_fault wits_validity_of(place_system *places, const place_judge *judge, wits_id place, bool *sure)
{
    belief known;
    double hides;
    *sure = true;
    if (!wits_perception_recall(places->senses, judge->agent, place, &known))
        return PLACE_UNKNOWN;
    place_fault found = wits_validity_before_raycast(places, judge, place, &known, &hides);
    return found ? found : wits_validity_of_exposure(places, judge, (located){place, known.position}, hides, sure);
}
