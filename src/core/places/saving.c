/* Saving and loading the claims, the marks, the posts and failed moves, and the cached world queries. */
#include "core/places/saving.h"

#include "core/base/archive_values.h"
#include "core/base/scene_saving.h"

static void serialize_pin(archive *io, pin *kept)
{
    wits_serialize_id(io, 1, &kept->agent);
    wits_serialize_name(io, 2, &kept->team);
    wits_serialize_name(io, 3, &kept->name);
    wits_serialize_point(io, 4, &kept->position);
    wits_serialize_within(io, 5, &kept->radius, 0, MAX_MARK_RADIUS);
    wits_serialize_time(io, 6, &kept->until);
}

void wits_places_serialize_claim(place_system *places, archive *io, wits_id agent, wits_value *reference)
{
    pin claim = io->reading ? (pin){0} : *wits_claims_find(&places->claims, *reference, agent);
    wits_serialize_reference(io, 1, reference);
    wits_serialize_name(io, 2, &claim.team);
    wits_serialize_point(io, 3, &claim.position);
    if (!archive_is_loading(io))
        return;
    bool is_free = (reference->type == WITS_VECTOR || (reference->type == WITS_ID && reference->as.id)) &&
                   !wits_claims_find(&places->claims, *reference, agent);
    if (wits_archive_require(io, is_free, "something is claimed twice") &&
        wits_archive_afford(io, wits_claims_take(&places->claims, *reference, agent, claim.position)))
        wits_claims_find(&places->claims, *reference, agent)->team = claim.team;
}

static void serialize_waiter(archive *io, waiter *waiting)
{
    wits_serialize_id(io, 1, &waiting->agent);
    wits_serialize_reference(io, 2, &waiting->reference);
    wits_serialize_time(io, 3, &waiting->review_at);
    wits_serialize_bool(io, 4, &waiting->is_paused);
}

static void serialize_queues(archive *io, unsigned field, claims *all)
{
    SERIALIZE_EACH(io, field, &all->waiters, ID_SLOTS, serialize_waiter);
    for (uint32_t i = 0; i < all->waiters.count && archive_is_loading(io); i++) {
        const waiter *waiting = &all->waiters.items[i];
        const object *body = objects_find(all->held.all, waiting->agent);
        wits_archive_require(io, body && body->type == OBJECT_AGENT && wits_claims_waiter(all, body->id) == waiting,
                             "a queue does not match its agents");
    }
}

static bool pin_slot_is_free(const void *owner, uint32_t slot)
{
    return slot > 0 && !((const pins *)owner)->slots.items[slot].agent;
}

static void serialize_marks(archive *io, marks *all)
{
    pins *board = &all->left;
    SERIALIZE_EACH(io, 1, &board->slots, MAX_MARKS + 2, serialize_pin);
    wits_serialize_slots(io, 2, &board->free_slots, board->slots.count, pin_slot_is_free, board);
    all->swept = (uint32_t)wits_serialize_count(io, 4, all->swept, board->slots.count);
    if (archive_is_loading(io) &&
        wits_archive_require(io, board->slots.count == 0 || !board->slots.items[0].agent, "a mark is in no slot"))
        wits_archive_afford(io, wits_marks_index_all(all));
}

/* A free entry saves only its serial, so that no ticket is reused. */
static void serialize_question(archive *io, question *entry, bool is_path)
{
    wits_serialize_u32(io, 1, &entry->serial);
    wits_serialize_u8(io, 2, &entry->state, QUESTION_STATE_COUNT - 1);
    if (entry->state == QUESTION_FREE)
        return;
    wits_serialize_u64(io, 3, &entry->key);
    wits_serialize_id(io, 4, &entry->agent);
    wits_serialize_point(io, 5, &entry->from);
    wits_serialize_point(io, 6, &entry->to);
    wits_serialize_time(io, 7, &entry->used);
    wits_serialize_time(io, 8, &entry->asked);
    wits_serialize_bool(io, 9, &entry->answered);
    if (is_path) {
        wits_serialize_point(io, 10, &as_path(entry)->threat);
        wits_serialize_number(io, 11, &as_path(entry)->penalty);
        wits_serialize_number(io, 12, &as_path(entry)->detour);
        wits_serialize_u32(io, 16, &as_path(entry)->hazards);
        /* A field that is missing reads as zero, and then it was the cost that scripts had read. */
        entry->as.path.readers = (uint8_t)wits_serialize_count(io, 17, entry->as.path.readers ^ READ_COST,
                                                               READ_COST | READ_ROUTE | READ_GUESS) ^
                                 READ_COST;
        wits_serialize_u8(io, 18, &entry->as.path.refusals, MAX_PATH_REFUSALS);
    } else {
        wits_serialize_id(io, 13, &as_ray(entry)->target);
        entry->as.ray.kind = (uint8_t)serialize_enum(io, 14, entry->as.ray.kind, RAY_KIND_COUNT);
        wits_serialize_bool(io, 15, &entry->as.ray.clear);
    }
}

static void serialize_path_question(archive *io, void *entry)
{
    serialize_question(io, entry, true);
}

static void serialize_ray_question(archive *io, void *entry)
{
    serialize_question(io, entry, false);
}

static bool question_is_free(const void *owner, uint32_t slot)
{
    return questions_at(owner, slot)->state == QUESTION_FREE;
}

static bool question_is_waiting(const void *owner, uint32_t slot)
{
    return questions_at(owner, slot)->state == QUESTION_WAITING;
}

static void index_questions(archive *io, questions *all)
{
    for (uint32_t i = 0; i < all->count && archive_is_loading(io); i++) {
        const question *entry = questions_at(all, i);
        if (entry->state != QUESTION_FREE &&
            wits_archive_require(io, entry->key % 2 == 1 && !wits_questions_held(all, entry->key),
                                 "a question is there twice"))
            wits_archive_afford(io, wits_questions_index(all, i));
    }
}

static void serialize_questions(archive *io, unsigned field, questions *all)
{
    if (!wits_serialize_record(io, field, true))
        return;
    uint32_t count = wits_serialize_list(io, 1, all->count, ID_SLOTS);
    while (all->count < count)
        if (!wits_archive_afford(io, wits_questions_extend(all)))
            count = 0;
    item_writer serialize = all->sort == ID_PATH_QUERY ? serialize_path_question : serialize_ray_question;
    for (uint32_t first = 0; first < count; first += QUESTIONS_PER_PAGE) {
        uint32_t on_page = count - first < QUESTIONS_PER_PAGE ? count - first : QUESTIONS_PER_PAGE;
        if (!io->reading && first + 2 * QUESTIONS_PER_PAGE <= count)
            prefetch(questions_at(all, first + QUESTIONS_PER_PAGE), QUESTIONS_PER_PAGE * all->entry_size);
        if (wits_serialize_copies_later(io, questions_at(all, first), on_page, all->entry_size, serialize))
            continue;
        for (uint32_t i = first; i < first + on_page; wits_serialize_end(io), i++)
            serialize(io, questions_at(all, i));
    }
    wits_serialize_slots(io, 2, &all->free_entries, count, question_is_free, all);
    wits_serialize_slots(io, 3, &all->waiting, count, question_is_waiting, all);
    SERIALIZE_EACH(io, 4, &all->contradicted, UINT32_MAX, serialize_id_item);
    wits_serialize_u32(io, 5, &all->allowance);
    all->swept = (uint32_t)wits_serialize_count(io, 6, all->swept, count);
    wits_serialize_u64(io, 7, &all->guesses);
    wits_serialize_u64(io, 8, &all->sent);
    wits_serialize_end(io);
    index_questions(io, all);
}

/* If the game no longer has the callback for one kind of query, the waiting queries of that kind are dropped. */
static void forget_unanswerable(questions *all, bool is_answered)
{
    for (uint32_t i = 0; !is_answered && i < all->waiting.count; i++)
        questions_at(all, all->waiting.items[i])->state = QUESTION_OUTDATED;
    if (!is_answered)
        all->waiting.count = 0;
}

static void serialize_dead_end(archive *io, dead_end *end)
{
    wits_serialize_point(io, 1, &end->position);
    wits_serialize_within(io, 2, &end->radius, 0, MAX_DEAD_END_RADIUS);
    wits_serialize_time(io, 3, &end->failed_at);
    wits_serialize_time(io, 4, &end->retry_at);
    wits_serialize_text(io, 5, &end->why);
    wits_serialize_u8(io, 6, &end->failures, MAX_DEAD_END_FAILURES);
    wits_serialize_bool(io, 7, &end->reopened);
    wits_serialize_bool(io, 8, &end->misled);
}

static void serialize_walker(archive *io, walker *one)
{
    wits_serialize_id(io, 1, &one->agent);
    wits_serialize_point(io, 2, &one->post);
    wits_serialize_within(io, 3, &one->post_radius, 0, MAX_POST_RADIUS);
    wits_serialize_time(io, 4, &one->rested_at);
    SERIALIZE_EACH(io, 5, &one->dead_ends, MAX_DEAD_ENDS, serialize_dead_end);
}

static void serialize_reach(archive *io, unsigned field, reach_memory *reach)
{
    SERIALIZE_EACH(io, field, &reach->walkers, ID_SLOTS, serialize_walker);
    for (uint32_t i = 0; i < reach->walkers.count && archive_is_loading(io); i++) {
        wits_id agent = reach->walkers.items[i].agent;
        if (wits_archive_require(io, agent && !wits_reach_walker(reach, agent), "an agent's post is there twice"))
            wits_archive_afford(io, wits_map_put(io->memory, &reach->by_agent, agent, i + 1));
    }
}

void wits_places_serialize(place_system *places, archive *io)
{
    if (wits_serialize_record(io, 1, true)) {
        serialize_marks(io, &places->marks);
        wits_serialize_end(io);
    }
    serialize_questions(io, 2, &places->paths.asked);
    serialize_questions(io, 3, &places->lines.asked);
    wits_serialize_u32(io, 4, &places->allowance);
    wits_serialize_u64(io, 5, &places->weighed);
    serialize_reach(io, 6, &places->reach);
    places->paths.awaited = (uint32_t)wits_serialize_count(io, 7, places->paths.awaited, places->paths.asked.count);
    serialize_queues(io, 8, &places->claims);
    if (!archive_is_loading(io))
        return;
    forget_unanswerable(&places->paths.asked, places->scene->world.find_path_costs != NULL);
    forget_unanswerable(&places->lines.asked, places->scene->world.cast_rays != NULL);
    wits_places_set_rules(places, places->rules);
}
