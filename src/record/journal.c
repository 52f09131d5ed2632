/* The journal: writing down the game's calls and answers, and the runtime's events. */
#include "record/journal.h"

static archive *begin_entry(journal *book, entry_type type)
{
    wits_keep_count(&book->step, 1, type, UINT32_MAX);
    if (book->depth > 0)
        wits_keep_u32(&book->step, 2, &book->depth);
    return &book->step;
}

/* ---- Calls ---- */

void wits_journal_begin_call(journal *book, call_type type, size_t count)
{
    archive *io = begin_entry(book, ENTRY_CALL);
    wits_keep_count(io, 3, type, UINT32_MAX);
    wits_keep_list(io, 4, (uint32_t)count, UINT32_MAX);
}

void wits_journal_argument(journal *book, wits_value value)
{
    wits_keep_value_item(&book->step, &value);
    wits_keep_end(&book->step);
}

void wits_journal_end_call(journal *book)
{
    wits_keep_end(&book->step);
}

static bool is_well_formed(wits_value value)
{
    return (unsigned)value.type <= WITS_TABLE && (value.type != WITS_STRING || value.as.string);
}

/* From a callback that a tool's question has caused, these do nothing. */
static bool is_void_while_observing(call_type type)
{
    return type == CALL_SAY || type == CALL_REPORT_ERROR || type == CALL_NOISE || type == CALL_DAMAGE ||
           type == CALL_REMEMBER || type == CALL_FORGET;
}

/* One with a value that is none at all is about to be refused. */
void wits_journal_call(journal *book, call_type type, const wits_value *args, size_t count)
{
    if (book->systems->stage->observing && is_void_while_observing(type))
        return;
    for (size_t i = 0; i < count; i++)
        if (!is_well_formed(args[i]))
            return;
    wits_journal_begin_call(book, type, count);
    for (size_t i = 0; i < count; i++)
        wits_journal_argument(book, args[i]);
    wits_journal_end_call(book);
}

void wits_journal_pose(journal *book, wits_id id, wits_vec3 position, wits_vec3 facing)
{
    archive *io = begin_entry(book, ENTRY_POSE);
    wits_keep_count(io, 3, id, UINT64_MAX);
    wits_keep_vector(io, 4, &position);
    wits_keep_vector(io, 5, &facing);
    wits_keep_end(io);
}

void wits_journal_reload(journal *book, const char *failure, const wits_table *values)
{
    archive *io = begin_entry(book, ENTRY_RELOAD);
    wits_keep_string(io, 3, &failure);
    wits_keep_table(io, 4, &(wits_table *){failure ? (wits_table *)values : NULL});
    wits_keep_end(io);
}

static void witness(void *user, const wits_event *event)
{
    archive *io = begin_entry(user, ENTRY_EVENT);
    wits_keep_record(io, 3, true);
    wits_keep_event(io, &(wits_event[]){*event}[0]);
    wits_keep_end(io);
    wits_keep_end(io);
}

void wits_journal_end_step(journal *book)
{
    wits_archive_append_fixed(&book->step, (uint64_t)book->systems->stage->now, STEP_TIME_SIZE);
}

/* ---- Answers ---- */

/* What a tool's question makes the runtime ask of the game is no part of the game. */
static bool begin_asking(journal *book)
{
    bool is_recorded = !book->systems->stage->observing;
    book->depth += is_recorded;
    return is_recorded;
}

static archive *begin_answer(journal *book, entry_type type, uint32_t asked)
{
    archive *io = begin_entry(book, type);
    book->depth--;
    wits_keep_count(io, 3, asked, UINT32_MAX);
    return io;
}

static void write_batch(journal *book, entry_type type)
{
    archive *io = begin_answer(book, type, 0);
    byte_span answers = archive_contents(&book->answers);
    wits_archive_afford(io, archive_is_sound(&book->answers));
    wits_keep_bytes(io, 4, &answers);
    wits_keep_end(io);
    wits_archive_rewind(&book->answers);
}

/* A ticket is kept only for an answer that is to come, which will name it. */
static void cast_rays(void *user, wits_ray *rays, size_t count, size_t stride)
{
    journal *book = user;
    bool is_recorded = begin_asking(book);
    book->world.cast_rays(book->world.user, rays, count, stride);
    if (!is_recorded)
        return;
    for (const wits_ray *ray = rays; ray < rays + count; ray++) {
        unsigned answer = (unsigned)ray->answer < RAY_ANSWER_MASK ? ray->answer : RAY_ANSWER_MASK;
        wits_archive_append_fixed(&book->answers, question_of_ray(ray) | answer, QUESTION_SIZE);
        if (ray->answer == WITS_RAY_PENDING)
            wits_archive_append_fixed(&book->answers, ray->ticket, sizeof ray->ticket);
    }
    write_batch(book, ENTRY_RAYS);
}

static void find_path_costs(void *user, wits_path_query *queries, size_t count, size_t stride)
{
    journal *book = user;
    bool is_recorded = begin_asking(book);
    book->world.find_path_costs(book->world.user, queries, count, stride);
    if (!is_recorded)
        return;
    for (const wits_path_query *query = queries; query < queries + count; query++) {
        uint64_t bits;
        memcpy(&bits, &query->cost, sizeof bits);
        wits_archive_append_fixed(&book->answers, question_of_path(query), QUESTION_SIZE);
        wits_archive_append_fixed(&book->answers, bits, sizeof bits);
        if (!(query->cost >= 0))
            wits_archive_append_fixed(&book->answers, query->ticket, sizeof query->ticket);
    }
    write_batch(book, ENTRY_PATHS);
}

static void write_number(journal *book, entry_type type, wits_vec3 point, double number)
{
    archive *io = begin_answer(book, type, question_of_point(WITS_NONE, point));
    wits_keep_bits(io, 4, &number);
    wits_keep_end(io);
}

static double light_at(void *user, wits_vec3 point)
{
    journal *book = user;
    bool is_recorded = begin_asking(book);
    double light = book->world.light_at(book->world.user, point);
    if (is_recorded)
        write_number(book, ENTRY_LIGHT, point, light);
    return light;
}

static uint32_t room_at(void *user, wits_vec3 point)
{
    journal *book = user;
    bool is_recorded = begin_asking(book);
    uint32_t room = book->world.room_at(book->world.user, point);
    if (is_recorded)
        write_number(book, ENTRY_ROOM, point, room);
    return room;
}

static size_t find_steps(void *user, wits_id agent, wits_vec3 from, wits_vec3 *steps, size_t capacity)
{
    journal *book = user;
    bool is_recorded = begin_asking(book);
    size_t count = book->world.find_steps(book->world.user, agent, from, steps, capacity);
    if (!is_recorded)
        return count;
    archive *io = begin_answer(book, ENTRY_STEPS, question_of_point(agent, from));
    uint32_t kept = wits_keep_list(io, 4, (uint32_t)(count < capacity ? count : capacity), UINT32_MAX);
    for (uint32_t i = 0; i < kept; wits_keep_end(io), i++)
        wits_keep_vector(io, 1, &steps[i]);
    wits_keep_end(io);
    return count;
}

static bool intercept(void *user, const game_function *called, wits_id agent, const wits_value *args, size_t count,
                      wits_value *result)
{
    journal *book = user;
    bool is_recorded = begin_asking(book);
    uint32_t asked = question_of_call(scene_name(book->systems->stage, called->name), agent, args, count);
    bool succeeded = called->function(called->user, agent, args, count, result);
    if (!is_recorded)
        return succeeded;
    archive *io = begin_answer(book, ENTRY_FUNCTION, asked);
    wits_value kept = is_well_formed(*result) ? *result : wits_nil();
    wits_keep_value(io, 4, &kept);
    wits_keep_bool(io, 5, &succeeded);
    wits_keep_end(io);
    return succeeded;
}

/* The log has no answer to give, but it too may call the runtime. */
static void write_log(void *user, wits_log_level level, const char *message)
{
    journal *book = user;
    uint32_t asked = question_of_text(message);
    bool is_recorded = begin_asking(book);
    book->log(book->log_user, level, message);
    if (is_recorded)
        wits_keep_end(begin_answer(book, ENTRY_LOG, asked));
}

void wits_journal_open(journal *book, script_systems *systems)
{
    scene *stage = systems->stage;
    const wits_world *world = &book->world;
    *book = (journal){.systems = systems,
                      .step = archive_for_writing(stage->memory),
                      .answers = archive_for_writing(stage->memory),
                      .world = stage->world,
                      .log = stage->log,
                      .log_user = stage->log_user};
    stage->world = (wits_world){sizeof *world,
                                book,
                                world->cast_rays ? cast_rays : NULL,
                                world->find_path_costs ? find_path_costs : NULL,
                                world->light_at ? light_at : NULL,
                                world->room_at ? room_at : NULL,
                                world->find_steps ? find_steps : NULL};
    stage->log = book->log ? write_log : NULL;
    stage->witness = witness;
    systems->intercept = intercept;
    stage->log_user = stage->witness_user = systems->intercept_user = book;
}

void wits_journal_close(journal *book)
{
    scene *stage = book->systems->stage;
    stage->world = book->world;
    stage->log = book->log;
    stage->log_user = book->log_user;
    stage->witness = NULL;
    book->systems->intercept = NULL;
    wits_archive_dispose(&book->step);
    wits_archive_dispose(&book->answers);
    book->systems = NULL;
}
