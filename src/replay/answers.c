/* Answering a rerun's questions from the recording, and making the calls that the game made as it answered. */
#include "replay/rerun.h"

#include "replay/calls.h"

#define NO_TICKET UINT64_MAX

enum {
    MOST_RESULTS = 1 << 16
};

/* ---- Calls ---- */

void wits_answers_make_call(rerun *run, uint32_t index)
{
    const step_entry *entry = &run->playing->entries.items[index];
    const wits_value *args = entry->count > 0 ? &run->playing->values.items[entry->first] : NULL;
    if (run->done.items[index] || (entry->type != ENTRY_CALL && entry->type != ENTRY_POSE) || !args)
        return;
    run->done.items[index] = true;
    if (entry->type == ENTRY_POSE) {
        wits_set_pose(run->runtime, args[0].as.id, args[1].as.vector, args[2].as.vector);
        return;
    }
    bool is_late_answer = (entry->call == CALL_ANSWER_RAY || entry->call == CALL_ANSWER_PATH) && entry->count == 2;
    uint64_t ticket = is_late_answer ? wits_map_get(&run->tickets, args[0].as.id) : 0;
    if (ticket) {
        wits_map_remove(&run->tickets, args[0].as.id);
        wits_replay_call(run->runtime, entry->call, (const wits_value[]){wits_reference(ticket), args[1]}, 2);
    } else {
        wits_replay_call(run->runtime, entry->call, args, entry->count);
    }
}

/* A callback's calls come just before its own entry and have its depth. Deeper entries may lie between them. */
static void make_calls_within(rerun *run, const step_answer *given)
{
    const step_entry *entries = run->playing->entries.items;
    uint32_t depth = entries[given->entry].depth;
    if (run->done.items[given->entry])
        return;
    run->done.items[given->entry] = true;
    uint32_t first = given->entry;
    while (first > 0 && depth > 0 &&
           (entries[first - 1].depth > depth ||
            (entries[first - 1].depth == depth && entries[first - 1].type <= ENTRY_POSE)))
        first--;
    for (; first < given->entry; first++)
        if (entries[first].depth == depth)
            wits_answers_make_call(run, first);
}

/* ---- Answers ---- */

static bool is_playing(const rerun *run)
{
    return run->playing && !run->runtime->systems->scene->observing;
}

/* Finds the matching answer, which is nearly always the next one. Returns NULL if there is none. */
static const step_answer *take_answer(rerun *run, entry_type type, uint32_t asked)
{
    uint32_t count = is_playing(run) ? run->playing->answers.count : 0;
    for (uint32_t tried = 0, at = run->cursor; tried < count; tried++, at++) {
        at = at < count ? at : 0;
        const step_answer *given = &run->playing->answers.items[at];
        if (given->question == asked && given->type == type && !run->taken.items[at]) {
            run->taken.items[at] = true;
            run->cursor = at + 1;
            return given;
        }
    }
    return NULL;
}

/* Returns the text in which to describe an unanswered question, or NULL if it need not be reported. */
static text *note_unanswered(rerun *run, wits_id agent, const char *words)
{
    open_question *first = &run->unanswered;
    if (!is_playing(run) || first->words.length > 0)
        return NULL;
    first->agent = agent;
    first->events_before = run->produced.events.count;
    wits_text_add(&first->words, "%s", words);
    return &first->words;
}

static void note_about(rerun *run, wits_id agent, const char *words, wits_value subject)
{
    text *out = note_unanswered(run, agent, words);
    if (out)
        wits_scene_write_value(run->runtime->systems->scene, subject, out);
}

static void leave_pending(rerun *run, wits_id agent, const char *words, wits_vec3 to)
{
    if (!run->edited)
        note_about(run, agent, words, wits_vector(to));
    else if (agent)
        run->out_of_memory |=
            !wits_map_put(run->memory, &run->left_pending, agent, wits_map_get(&run->left_pending, agent) + 1);
}

static void note_ticket(rerun *run, const step_answer *given, wits_id ticket)
{
    if (run->edited && given->ticket)
        run->out_of_memory |= !wits_map_put(run->memory, &run->tickets, given->ticket, ticket);
}

static void cast_rays(void *user, wits_ray *rays, size_t count, size_t stride)
{
    rerun *run = user;
    const step_answer *last = NULL;
    (void)stride;
    for (wits_ray *ray = rays; ray < rays + count; ray++) {
        const step_answer *given = take_answer(run, ENTRY_RAYS, question_of_ray(ray));
        if (given) {
            ray->answer = (wits_ray_answer)given->number;
            note_ticket(run, last = given, ray->ticket);
        } else if (id_is(ray->ticket, ID_SCRIPT_RAY)) {
            leave_pending(run, ray->agent, "whether there is a clear line to ", ray->to);
        } else {
            note_about(run, ray->agent, "whether it can see ",
                       ray->target ? wits_reference(ray->target) : wits_vector(ray->to));
        }
    }
    if (last)
        make_calls_within(run, last);
}

static void find_path_costs(void *user, wits_path_query *queries, size_t count, size_t stride)
{
    rerun *run = user;
    const step_answer *last = NULL;
    (void)stride;
    for (wits_path_query *query = queries; query < queries + count; query++) {
        const step_answer *given = take_answer(run, ENTRY_PATHS, question_of_path(query));
        if (given) {
            query->cost = given->number;
            note_ticket(run, last = given, query->ticket);
        } else {
            leave_pending(run, query->agent, "how far it is to ", query->to);
        }
    }
    if (last)
        make_calls_within(run, last);
}

static const step_answer *answer_for_point(rerun *run, entry_type type, wits_id agent, wits_vec3 point,
                                           const char *words)
{
    const step_answer *given = take_answer(run, type, question_of_point(agent, point));
    if (given)
        make_calls_within(run, given);
    else
        note_about(run, agent, words, wits_vector(point));
    return given;
}

static double light_at(void *user, wits_vec3 point)
{
    const step_answer *given = answer_for_point(user, ENTRY_LIGHT, WITS_NONE, point, "how light it is at ");
    return given ? given->number : 1;
}

static uint32_t room_at(void *user, wits_vec3 point)
{
    const step_answer *given = answer_for_point(user, ENTRY_ROOM, WITS_NONE, point, "which room holds ");
    return given ? (uint32_t)given->number : 0;
}

/* Release 1.0.0 measured earshot in straight lines, and did not ask. Room 0 makes the rerun do the same. */
static uint32_t room_if_recorded(void *user, wits_vec3 point)
{
    rerun *run = user;
    const step_answer *given = take_answer(run, ENTRY_ROOM, question_of_point(WITS_NONE, point));
    if (given)
        make_calls_within(run, given);
    return given ? (uint32_t)given->number : 0;
}

static size_t find_steps(void *user, wits_id agent, wits_vec3 from, wits_vec3 *steps, size_t capacity)
{
    const rerun *run = user;
    const step_answer *given = answer_for_point(user, ENTRY_STEPS, agent, from, "which steps lead from ");
    const step_entry *entry = given ? &run->playing->entries.items[given->entry] : NULL;
    size_t count = 0;
    for (; entry && count < entry->count && count < capacity; count++)
        steps[count] = run->playing->values.items[entry->first + count].as.vector;
    return count;
}

wits_world wits_answers_world(rerun *run, unsigned flags)
{
    uint32_t (*rooms)(void *, wits_vec3) = flags & WORLD_EARSHOT_BY_ROOMS ? room_at : room_if_recorded;
    return (wits_world){sizeof(wits_world),
                        run,
                        flags & WORLD_RAYS ? cast_rays : NULL,
                        flags & WORLD_PATHS ? find_path_costs : NULL,
                        flags & WORLD_LIGHT ? light_at : NULL,
                        flags & WORLD_ROOMS ? rooms : NULL,
                        flags & WORLD_STEPS ? find_steps : NULL};
}

static void forget_results(rerun *run)
{
    while (run->results.count > 0)
        wits_value_release(run->memory, &run->results.items[--run->results.count].value);
    wits_map_dispose(run->memory, &run->result_index);
}

/* A result that does not fit in memory is dropped. */
static void keep_result(rerun *run, uint64_t key, known_result result)
{
    if (run->results.count == MOST_RESULTS)
        forget_results(run);
    uint64_t place = wits_map_get(&run->result_index, key);
    if (!place && array_reserve(run->memory, &run->results, run->results.count + 1) &&
        wits_map_put(run->memory, &run->result_index, key, run->results.count + 1))
        place = ++run->results.count;
    if (!place)
        return;
    known_result *kept = &run->results.items[place - 1];
    wits_value_release(run->memory, &kept->value);
    kept->succeeded = wits_value_copy(run->memory, result.value, &kept->value) == WITS_OK && result.succeeded;
}

bool wits_answers_function(void *user, const game_function *called, wits_id agent, const wits_value *args, size_t count,
                           wits_value *result)
{
    rerun *run = user;
    const char *name = scene_name(run->runtime->systems->scene, called->name);
    uint32_t asked = question_of_call(name, agent, args, count);
    uint64_t key = (uint64_t)asked + 1;
    const step_answer *given = take_answer(run, ENTRY_FUNCTION, asked);
    if (given) {
        make_calls_within(run, given);
        *result = run->playing->values.items[run->playing->entries.items[given->entry].first];
        keep_result(run, key, (known_result){given->number != 0, *result});
        return given->number != 0;
    }
    text *out = note_unanswered(run, agent, "for wits.game.");
    if (out)
        wits_text_add(out, "%s", name);
    uint64_t place = is_playing(run) ? 0 : wits_map_get(&run->result_index, key);
    *result = place ? run->results.items[place - 1].value : wits_string("the recording has no answer to this call");
    return place && run->results.items[place - 1].succeeded;
}

void wits_answers_log(void *user, wits_log_level level, const char *message)
{
    const step_answer *given = take_answer(user, ENTRY_LOG, question_of_text(message));
    (void)level;
    if (given)
        make_calls_within(user, given);
}

void wits_answers_conclude(rerun *run)
{
    for (uint32_t i = 0; run->edited && i < run->playing->answers.count; i++)
        if (!run->taken.items[i])
            note_ticket(run, &run->playing->answers.items[i], NO_TICKET);
    for (uint32_t i = 0; i < run->playing->entries.count; i++)
        wits_answers_make_call(run, i);
}

void wits_answers_forget(rerun *run)
{
    forget_results(run);
    wits_map_dispose(run->memory, &run->tickets);
    wits_map_dispose(run->memory, &run->left_pending);
}
