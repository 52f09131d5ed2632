/* The public API of perception: checking what the game gives, and handing it to the core. */
#include "runtime/runtime.h"

#include "core/base/sized.h"
#include "core/perception/beliefs.h"
#include "core/perception/inputs.h"

#include <stdio.h>

#define MAX_VISIBILITY 100.0
/* Scripts read a group's number, and hosts keep it, as a double. */
#define MAX_GROUP ((UINT64_C(1) << 53) - 1)

/* The checks of one call. After the first that fails the rest do nothing, so they can be listed one after another. */
typedef struct checks {
    wits_runtime *runtime;
    const char *call;
    wits_status status;
} checks;

static checks begin_change(wits_runtime *runtime, const char *call)
{
    return (checks){runtime, call, wits_runtime_allow_change(runtime, call)};
}

static void check_sized(checks *so_far, void *ours, size_t size, const void *theirs, const char *maker)
{
    if (so_far->status == WITS_OK && !sized_read(ours, size, theirs))
        so_far->status =
            wits_runtime_fail(so_far->runtime, WITS_INVALID, "%s: size is wrong: start from %s()", so_far->call, maker);
}

static void check_number(checks *so_far, const char *field, double number, double low, double high)
{
    if (so_far->status == WITS_OK && !(number >= low && number <= high))
        so_far->status =
            wits_runtime_fail(so_far->runtime, WITS_INVALID, "%s: %s must be from %.10g to %.10g, not %.10g",
                              so_far->call, field, low, high, number);
}

static void check_point(checks *so_far, const char *field, wits_vec3 point)
{
    if (so_far->status == WITS_OK)
        so_far->status = wits_runtime_check_vector(so_far->runtime, point, so_far->call, field);
}

static void check_agent(checks *so_far, wits_id id)
{
    if (so_far->status == WITS_OK && !wits_runtime_agent(so_far->runtime, id, so_far->call))
        so_far->status = WITS_STALE_ID;
}

static void check_object(checks *so_far, wits_id id)
{
    if (so_far->status == WITS_OK && !wits_runtime_object(so_far->runtime, id, so_far->call))
        so_far->status = WITS_STALE_ID;
}

static void check_body(checks *so_far, wits_id id)
{
    check_object(so_far, id);
    if (so_far->status == WITS_OK && objects_find(&so_far->runtime->systems->scene->objects, id)->type == OBJECT_PLACE)
        so_far->status = wits_runtime_fail(so_far->runtime, WITS_STALE_ID,
                                           "%s: object is a place, not an agent or an entity", so_far->call);
}

static void check_optional(checks *so_far, const char *field, wits_id id)
{
    if (so_far->status == WITS_OK && id && !objects_find(&so_far->runtime->systems->scene->objects, id))
        so_far->status =
            wits_runtime_fail(so_far->runtime, WITS_STALE_ID, "%s: %s names no object", so_far->call, field);
}

static void check_given(checks *so_far, const char *field, const void *pointer)
{
    if (so_far->status == WITS_OK && !pointer)
        so_far->status = wits_runtime_fail(so_far->runtime, WITS_INVALID, "%s: %s is NULL", so_far->call, field);
}

/* The game may go on to change its table, so the core gets a copy to share. The caller releases it. */
static wits_table *copy_props(checks *so_far, const wits_table **props)
{
    if (so_far->status != WITS_OK || !*props)
        return NULL;
    wits_table *copy = wits_table_copy(&so_far->runtime->memory, *props);
    so_far->status = wits_runtime_check(so_far->runtime, copy ? WITS_OK : WITS_OUT_OF_MEMORY, so_far->call);
    *props = copy;
    return copy;
}

static wits_status fits(const checks *so_far, bool had_memory)
{
    return wits_runtime_check(so_far->runtime, had_memory ? WITS_OK : WITS_OUT_OF_MEMORY, so_far->call);
}

static wits_status unknown(const checks *so_far, const char *what, const spelling *guess)
{
    text suggestion = {.memory = &so_far->runtime->memory};
    wits_spelling_suggest(guess, &suggestion);
    wits_runtime_fail(so_far->runtime, WITS_UNKNOWN_NAME, "%s: unknown %s \"%s\"%s", so_far->call, what, guess->typed,
                      text_string(&suggestion));
    wits_text_dispose(&suggestion);
    return WITS_UNKNOWN_NAME;
}

wits_status wits_noise(wits_runtime *runtime, const wits_noise_def *def)
{
    checks so_far = begin_change(runtime, "wits_noise");
    wits_noise_def noise = wits_default_noise_def();
    check_sized(&so_far, &noise, sizeof noise, def, "wits_default_noise_def");
    check_point(&so_far, "position", noise.position);
    check_number(&so_far, "radius", noise.radius, 0, MAX_NOISE_RADIUS);
    check_number(&so_far, "priority", noise.priority, 0, MAX_PRIORITY);
    check_optional(&so_far, "source", noise.source);
    wits_table *props = copy_props(&so_far, &noise.props);
    if (so_far.status != WITS_OK)
        return so_far.status;
    JOURNAL(&runtime->journal, CALL_NOISE, value_from_string(noise.kind), wits_vector(noise.position),
            wits_number(noise.radius), wits_number(noise.priority), wits_reference(noise.source), journal_table(props));
    wits_status status = wits_perception_noise(runtime->systems->senses, &noise);
    wits_table_release(props);
    if (status == WITS_LIMIT)
        return wits_runtime_fail(runtime, status, "wits_noise: more than %d noises in one tick", MAX_WAITING_NOISES);
    return fits(&so_far, status == WITS_OK);
}

wits_status wits_damage(wits_runtime *runtime, wits_id victim, const wits_damage_def *def)
{
    checks so_far = begin_change(runtime, "wits_damage");
    wits_damage_def damage = wits_default_damage_def();
    check_agent(&so_far, victim);
    check_sized(&so_far, &damage, sizeof damage, def, "wits_default_damage_def");
    check_number(&so_far, "amount", damage.amount, 0, MAX_STRENGTH);
    check_optional(&so_far, "source", damage.source);
    if (damage.from)
        check_point(&so_far, "from", *damage.from);
    wits_table *props = copy_props(&so_far, &damage.props);
    if (so_far.status != WITS_OK)
        return so_far.status;
    JOURNAL(&runtime->journal, CALL_DAMAGE, wits_reference(victim), value_from_string(damage.kind),
            wits_number(damage.amount), wits_reference(damage.source),
            damage.from ? wits_vector(*damage.from) : wits_nil(), journal_table(props));
    wits_status status = wits_perception_damage(runtime->systems->senses, victim, &damage);
    wits_table_release(props);
    return fits(&so_far, status == WITS_OK);
}

wits_status wits_mark_change(wits_runtime *runtime, wits_id changed, const char *kind, wits_id by)
{
    checks so_far = begin_change(runtime, "wits_mark_change");
    check_object(&so_far, changed);
    check_optional(&so_far, "by", by);
    if (so_far.status != WITS_OK)
        return so_far.status;
    JOURNAL(&runtime->journal, CALL_MARK_CHANGE, wits_reference(changed), value_from_string(kind), wits_reference(by));
    symbol name = wits_symbols_intern(&runtime->systems->scene->names, kind);
    if (name || !kind)
        wits_perception_mark_change(runtime->systems->senses, changed, name, by);
    return fits(&so_far, name || !kind);
}

wits_status wits_remember(wits_runtime *runtime, wits_id owner, const wits_memory_def *def, wits_id *id)
{
    checks so_far = begin_change(runtime, "wits_remember");
    wits_memory_def news = wits_default_memory_def();
    wits_id unwanted;
    id = id ? id : &unwanted;
    *id = WITS_NONE;
    check_agent(&so_far, owner);
    check_sized(&so_far, &news, sizeof news, def, "wits_default_memory_def");
    check_given(&so_far, "type", news.type);
    check_optional(&so_far, "about", news.about);
    check_optional(&so_far, "source", news.source);
    check_point(&so_far, "position", news.position);
    check_number(&so_far, "confidence", news.confidence, 0, 1);
    check_number(&so_far, "strength", news.strength, 0, MAX_STRENGTH);
    check_number(&so_far, "priority", news.priority, 0, MAX_PRIORITY);
    check_number(&so_far, "lasts", news.lasts, 0, INFINITY);
    spelling guess = {.typed = news.type};
    if (so_far.status == WITS_OK && !wits_perception_find_type(runtime->systems->senses, &guess))
        return unknown(&so_far, "memory type", &guess);
    wits_table *props = copy_props(&so_far, &news.props);
    if (so_far.status != WITS_OK)
        return so_far.status;
    JOURNAL(&runtime->journal, CALL_REMEMBER, wits_reference(owner), value_from_string(news.type),
            value_from_string(news.kind), wits_reference(news.about), wits_reference(news.source),
            wits_vector(news.position), wits_number(news.confidence), wits_number(news.strength),
            wits_number(news.priority), wits_number(news.lasts), journal_table(props));
    wits_status status = wits_perception_remember(runtime->systems->senses, owner, &news, id);
    wits_table_release(props);
    if (!runtime->busy && wits_runtime_enter(runtime, false, "wits_remember") == WITS_OK) {
        wits_perception_review_target(runtime->systems->senses, owner);
        wits_runtime_leave(runtime);
    }
    if (status == WITS_INVALID)
        return wits_runtime_fail(runtime, status,
                                 "wits_remember: a \"%s\" needs about to be another agent or an entity", news.type);
    return fits(&so_far, status == WITS_OK);
}

wits_status wits_forget(wits_runtime *runtime, wits_id owner, wits_id about)
{
    checks so_far = begin_change(runtime, "wits_forget");
    check_agent(&so_far, owner);
    check_optional(&so_far, "about", id_is(about, ID_MEMORY) ? WITS_NONE : about);
    if (so_far.status != WITS_OK)
        return so_far.status;
    JOURNAL(&runtime->journal, CALL_FORGET, wits_reference(owner), wits_reference(about));
    wits_perception_forget(runtime->systems->senses, owner, about);
    return WITS_OK;
}

wits_status wits_set_aspect(wits_runtime *runtime, wits_id body, wits_aspect aspect)
{
    checks so_far = begin_change(runtime, "wits_set_aspect");
    check_body(&so_far, body);
    check_number(&so_far, "aspect", aspect, WITS_ASPECT_ORDINARY, WITS_ASPECT_HAZARD);
    if (so_far.status != WITS_OK)
        return so_far.status;
    JOURNAL(&runtime->journal, CALL_SET_ASPECT, wits_reference(body), wits_integer(aspect));
    wits_perception_set_aspect(runtime->systems->senses, body, aspect);
    return WITS_OK;
}

wits_status wits_set_stance(wits_runtime *runtime, wits_id body, const char *stance)
{
    checks so_far = begin_change(runtime, "wits_set_stance");
    spelling guess = {.typed = stance};
    check_body(&so_far, body);
    check_given(&so_far, "stance", stance);
    if (so_far.status != WITS_OK)
        return so_far.status;
    JOURNAL(&runtime->journal, CALL_SET_STANCE, wits_reference(body), value_from_string(stance));
    return wits_perception_set_stance(runtime->systems->senses, body, &guess) ? WITS_OK
                                                                              : unknown(&so_far, "stance", &guess);
}

wits_status wits_set_sample_points(wits_runtime *runtime, wits_id body, const wits_vec3 *offsets, size_t count,
                                   size_t stride)
{
    checks so_far = begin_change(runtime, "wits_set_sample_points");
    wits_vec3 points[WITS_MAX_SAMPLE_POINTS];
    check_object(&so_far, body);
    check_number(&so_far, "count", (double)count, 0, WITS_MAX_SAMPLE_POINTS);
    if (count > 0)
        check_given(&so_far, "offsets", offsets);
    if (count > 1)
        check_number(&so_far, "stride", (double)stride, sizeof *offsets, INFINITY);
    for (size_t i = 0; so_far.status == WITS_OK && i < count; i++) {
        memcpy(&points[i], (const char *)offsets + i * stride, sizeof *points);
        check_point(&so_far, "offsets", points[i]);
    }
    if (so_far.status != WITS_OK)
        return so_far.status;
    if (journal_is_open(&runtime->journal)) {
        wits_value args[1 + WITS_MAX_SAMPLE_POINTS] = {wits_reference(body)};
        for (size_t i = 0; i < count; i++)
            args[1 + i] = wits_vector(points[i]);
        wits_journal_call(&runtime->journal, CALL_SET_SAMPLE_POINTS, args, 1 + count);
    }
    return fits(&so_far, wits_perception_set_points(runtime->systems->senses, body, points, (uint32_t)count));
}

wits_status wits_set_visibility(wits_runtime *runtime, wits_id seen, double visibility)
{
    checks so_far = begin_change(runtime, "wits_set_visibility");
    check_object(&so_far, seen);
    check_number(&so_far, "visibility", visibility, 0, MAX_VISIBILITY);
    if (so_far.status != WITS_OK)
        return so_far.status;
    JOURNAL(&runtime->journal, CALL_SET_VISIBILITY, wits_reference(seen), wits_number(visibility));
    wits_perception_set_visibility(runtime->systems->senses, seen, visibility);
    return WITS_OK;
}

wits_status wits_set_off_screen(wits_runtime *runtime, wits_id listener, bool off_screen)
{
    if (wits_runtime_allow_change(runtime, "wits_set_off_screen") != WITS_OK)
        return WITS_BUSY;
    if (!wits_runtime_agent(runtime, listener, "wits_set_off_screen"))
        return WITS_STALE_ID;
    JOURNAL(&runtime->journal, CALL_SET_OFF_SCREEN, wits_reference(listener), wits_boolean(off_screen));
    wits_perception_set_off_screen(runtime->systems->senses, listener, off_screen);
    return WITS_OK;
}

wits_status wits_set_sense_rate(wits_runtime *runtime, wits_id watcher, double rate)
{
    checks so_far = begin_change(runtime, "wits_set_sense_rate");
    check_agent(&so_far, watcher);
    check_number(&so_far, "rate", rate, MIN_SENSE_RATE, MAX_SENSE_RATE);
    if (so_far.status != WITS_OK)
        return so_far.status;
    JOURNAL(&runtime->journal, CALL_SET_SENSE_RATE, wits_reference(watcher), wits_number(rate));
    wits_perception_set_rate(runtime->systems->senses, watcher, rate);
    return WITS_OK;
}

wits_status wits_set_group(wits_runtime *runtime, wits_id member, uint64_t group)
{
    checks so_far = begin_change(runtime, "wits_set_group");
    check_agent(&so_far, member);
    check_number(&so_far, "group", (double)group, 0, (double)MAX_GROUP);
    if (so_far.status != WITS_OK)
        return so_far.status;
    JOURNAL(&runtime->journal, CALL_SET_GROUP, wits_reference(member), wits_reference(group));
    return fits(&so_far, wits_perception_set_group(runtime->systems->senses, member, group));
}

wits_status wits_set_difficulty(wits_runtime *runtime, const char *difficulty)
{
    checks so_far = begin_change(runtime, "wits_set_difficulty");
    spelling guess = {.typed = difficulty};
    check_given(&so_far, "difficulty", difficulty);
    if (so_far.status != WITS_OK)
        return so_far.status;
    JOURNAL(&runtime->journal, CALL_SET_DIFFICULTY, value_from_string(difficulty));
    return wits_perception_set_difficulty(runtime->systems->senses, &guess) ? WITS_OK
                                                                            : unknown(&so_far, "difficulty", &guess);
}

wits_status wits_get_detection(wits_runtime *runtime, wits_id observer, wits_id subject, wits_detection *detection)
{
    checks so_far = {runtime, "wits_get_detection", WITS_OK};
    wits_detection reading = wits_default_detection();
    check_sized(&so_far, &reading, sizeof reading, detection, "wits_default_detection");
    check_optional(&so_far, "subject", subject);
    if (observer)
        check_agent(&so_far, observer);
    if (so_far.status != WITS_OK)
        return so_far.status;
    reading = wits_perception_detection(runtime->systems->senses, observer, subject);
    sized_init(detection, detection->size, &reading, sizeof reading);
    return WITS_OK;
}

wits_status wits_answer_ray(wits_runtime *runtime, wits_id ticket, bool clear)
{
    if (wits_runtime_allow_change(runtime, "wits_answer_ray") != WITS_OK)
        return WITS_BUSY;
    JOURNAL(&runtime->journal, CALL_ANSWER_RAY, wits_reference(ticket), wits_boolean(clear));
    if (wits_perception_answer_ray(runtime->systems->senses, ticket, clear) ||
        wits_lines_answer(&runtime->systems->places->lines, ticket, clear) ||
        wits_director_answer_ray(runtime->systems->director, ticket, clear))
        return WITS_OK;
    return wits_runtime_fail(runtime, WITS_STALE_ID, "wits_answer_ray: ticket is not awaited");
}

static void check_numbered(checks *so_far, const char *field, uint32_t number, const char *things, uint32_t count)
{
    if (so_far->status == WITS_OK && (number == 0 || number > count))
        so_far->status = wits_runtime_fail(so_far->runtime, WITS_INVALID,
                                           "%s: %s is %lu, which does not exist: %s count from 1, and there are %lu",
                                           so_far->call, field, (unsigned long)number, things, (unsigned long)count);
}

static void add_portal(checks *all, acoustics *graph, const wits_portal *given, size_t index)
{
    char call[64];
    checks so_far = {all->runtime, call, WITS_OK};
    wits_portal portal = wits_default_portal();
    snprintf(call, sizeof call, "%s: portal %lu", all->call, (unsigned long)index + 1);
    check_sized(&so_far, &portal, sizeof portal, given, "wits_default_portal");
    check_numbered(&so_far, "room_a", portal.room_a, "rooms", graph->room_count);
    check_numbered(&so_far, "room_b", portal.room_b, "rooms", graph->room_count);
    check_point(&so_far, "position", portal.position);
    check_number(&so_far, "width", portal.width, 0, WITS_MAX_COORDINATE);
    check_number(&so_far, "openness", portal.openness, 0, 1);
    if (so_far.status == WITS_OK)
        wits_acoustics_add(graph, &portal);
    all->status = so_far.status;
}

/* The portals are sound. */
static void record_rooms(journal_writer *journal, uint32_t room_count, const wits_portal *portals, size_t count,
                         size_t stride)
{
    wits_journal_begin_call(journal, CALL_SET_ROOMS, 1 + 5 * count);
    wits_journal_argument(journal, wits_integer(room_count));
    for (size_t i = 0; i < count; i++) {
        wits_portal portal = wits_default_portal();
        sized_read(&portal, sizeof portal, WITS_AT(const wits_portal, portals, stride, i));
        wits_journal_argument(journal, wits_integer(portal.room_a));
        wits_journal_argument(journal, wits_integer(portal.room_b));
        wits_journal_argument(journal, wits_vector(portal.position));
        wits_journal_argument(journal, wits_number(portal.width));
        wits_journal_argument(journal, wits_number(portal.openness));
    }
    wits_journal_end_call(journal);
}

wits_status wits_set_rooms(wits_runtime *runtime, uint32_t room_count, const wits_portal *portals, size_t portal_count,
                           size_t stride)
{
    checks so_far = {runtime, "wits_set_rooms", WITS_OK};
    if (runtime->busy)
        return wits_runtime_check(runtime, WITS_BUSY, so_far.call);
    check_number(&so_far, "room_count", room_count, 0, MAX_ROOMS);
    check_number(&so_far, "portal_count", (double)portal_count, 0, MAX_PORTALS);
    if (portal_count > 0)
        check_given(&so_far, "portals", portals);
    if (so_far.status == WITS_OK && portal_count > 1)
        check_number(&so_far, "stride", (double)stride, (double)portals->size, INFINITY);
    if (so_far.status != WITS_OK)
        return so_far.status;
    acoustics graph;
    if (!wits_acoustics_begin(&graph, &runtime->memory, room_count, (uint32_t)portal_count))
        return fits(&so_far, false);
    for (size_t i = 0; so_far.status == WITS_OK && i < portal_count; i++)
        add_portal(&so_far, &graph, WITS_AT(const wits_portal, portals, stride, i), i);
    acoustics *current = wits_perception_acoustics(runtime->systems->senses);
    wits_acoustics_dispose(so_far.status == WITS_OK ? current : &graph, &runtime->memory);
    if (so_far.status == WITS_OK) {
        if (journal_is_open(&runtime->journal))
            record_rooms(&runtime->journal, room_count, portals, portal_count, stride);
        wits_acoustics_link(&graph);
        *current = graph;
    }
    return so_far.status;
}

wits_status wits_set_portal_openness(wits_runtime *runtime, uint32_t portal, double openness)
{
    checks so_far = begin_change(runtime, "wits_set_portal_openness");
    acoustics *graph = wits_perception_acoustics(runtime->systems->senses);
    check_numbered(&so_far, "portal", portal, "portals", graph->portals.count);
    check_number(&so_far, "openness", openness, 0, 1);
    if (so_far.status != WITS_OK)
        return so_far.status;
    JOURNAL(&runtime->journal, CALL_SET_PORTAL_OPENNESS, wits_integer(portal), wits_number(openness));
    wits_acoustics_set_openness(graph, portal, openness);
    return WITS_OK;
}
