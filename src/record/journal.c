/* The journal: writing down the game's calls and answers, and the runtime's events. */
#include "record/journal.h"

static archive *begin_entry(journal_writer *journal, entry_type type)
{
    wits_serialize_count(&journal->step, 1, type, UINT32_MAX);
    if (journal->depth > 0)
        wits_serialize_u32(&journal->step, 2, &journal->depth);
    return &journal->step;
}

/* ---- Calls ---- */

static bool is_well_formed(wits_value value)
{
    return (unsigned)value.type < VALUE_TYPE_COUNT && (value.type != WITS_STRING || value.as.string);
}

void wits_journal_arguments(journal_writer *journal, const wits_value *args, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        wits_value value = args[i];
        wits_serialize_value_item(&journal->step, &value);
        wits_serialize_end(&journal->step);
    }
}

bool wits_journal_begin_call(journal_writer *journal, call_type type, const wits_value *args, size_t count, size_t more)
{
    for (size_t i = 0; i < count; i++)
        if (!is_well_formed(args[i]))
            return false;
    archive *io = begin_entry(journal, ENTRY_CALL);
    wits_serialize_count(io, 3, type, UINT32_MAX);
    wits_serialize_list(io, 4, (uint32_t)(count + more), UINT32_MAX);
    wits_journal_arguments(journal, args, count);
    return true;
}

void wits_journal_end_call(journal_writer *journal)
{
    wits_serialize_end(&journal->step);
}

void wits_journal_pose(journal_writer *journal, wits_id id, wits_vec3 position, wits_vec3 facing)
{
    archive *io = begin_entry(journal, ENTRY_POSE);
    wits_serialize_count(io, 3, id, UINT64_MAX);
    wits_serialize_vector(io, 4, &position);
    wits_serialize_vector(io, 5, &facing);
    wits_serialize_end(io);
}

void wits_journal_reload(journal_writer *journal, const char *failure, const wits_table *values)
{
    archive *io = begin_entry(journal, ENTRY_RELOAD);
    wits_serialize_string(io, 3, &failure);
    wits_serialize_table(io, 4, &(wits_table *){failure ? (wits_table *)values : NULL});
    wits_serialize_end(io);
}

static void witness(void *user, const wits_event *event)
{
    archive *io = begin_entry(user, ENTRY_EVENT);
    wits_serialize_record(io, 3, true);
    wits_serialize_event(io, &(wits_event[]){*event}[0]);
    wits_serialize_end(io);
    wits_serialize_end(io);
}

void wits_journal_end_step(journal_writer *journal)
{
    wits_archive_append_fixed(&journal->step, (uint64_t)journal->scene->now, STEP_TIME_SIZE);
}

/* ---- Answers ---- */

/* What a tool's question makes the runtime ask of the game is no part of the game. */
static bool begin_asking(journal_writer *journal)
{
    bool is_recorded = !journal->scene->observing;
    journal->depth += is_recorded;
    return is_recorded;
}

static archive *begin_answer(journal_writer *journal, entry_type type, uint32_t asked)
{
    archive *io = begin_entry(journal, type);
    journal->depth--;
    wits_serialize_count(io, 3, asked, UINT32_MAX);
    return io;
}

static void write_batch(journal_writer *journal, entry_type type)
{
    archive *io = begin_answer(journal, type, 0);
    byte_span answers = archive_contents(&journal->answers);
    wits_archive_afford(io, archive_is_ok(&journal->answers));
    wits_serialize_bytes(io, 4, &answers);
    wits_serialize_end(io);
    wits_archive_rewind(&journal->answers);
}

/* A ticket is kept only for an answer that is to come, which will name it. */
static void cast_rays(void *user, wits_ray *rays, size_t count, size_t stride)
{
    journal_writer *journal = user;
    bool is_recorded = begin_asking(journal);
    journal->world.cast_rays(journal->world.user, rays, count, stride);
    if (!is_recorded)
        return;
    for (const wits_ray *ray = rays; ray < rays + count; ray++) {
        unsigned answer = (unsigned)ray->answer < RAY_ANSWER_MASK ? ray->answer : RAY_ANSWER_MASK;
        wits_archive_append_fixed(&journal->answers, question_of_ray(ray) | answer, QUESTION_SIZE);
        if (ray->answer == WITS_RAY_PENDING)
            wits_archive_append_fixed(&journal->answers, ray->ticket, sizeof ray->ticket);
    }
    write_batch(journal, ENTRY_RAYS);
}

static void find_path_costs(void *user, wits_path_query *queries, size_t count, size_t stride)
{
    journal_writer *journal = user;
    bool is_recorded = begin_asking(journal);
    journal->world.find_path_costs(journal->world.user, queries, count, stride);
    if (!is_recorded)
        return;
    for (const wits_path_query *query = queries; query < queries + count; query++) {
        uint64_t bits;
        memcpy(&bits, &query->cost, sizeof bits);
        wits_archive_append_fixed(&journal->answers, question_of_path(query), QUESTION_SIZE);
        wits_archive_append_fixed(&journal->answers, bits, sizeof bits);
        if (!(query->cost >= 0))
            wits_archive_append_fixed(&journal->answers, query->ticket, sizeof query->ticket);
    }
    write_batch(journal, ENTRY_PATHS);
}

static void write_number(journal_writer *journal, entry_type type, wits_vec3 point, double number)
{
    archive *io = begin_answer(journal, type, question_of_point(WITS_NONE, point));
    wits_serialize_bits(io, 4, &number);
    wits_serialize_end(io);
}

static double light_at(void *user, wits_vec3 point)
{
    journal_writer *journal = user;
    bool is_recorded = begin_asking(journal);
    double light = journal->world.light_at(journal->world.user, point);
    if (is_recorded)
        write_number(journal, ENTRY_LIGHT, point, light);
    return light;
}

static uint32_t room_at(void *user, wits_vec3 point)
{
    journal_writer *journal = user;
    bool is_recorded = begin_asking(journal);
    uint32_t room = journal->world.room_at(journal->world.user, point);
    if (is_recorded)
        write_number(journal, ENTRY_ROOM, point, room);
    return room;
}

static size_t find_steps(void *user, wits_id agent, wits_vec3 from, wits_vec3 *steps, size_t capacity)
{
    journal_writer *journal = user;
    bool is_recorded = begin_asking(journal);
    size_t count = journal->world.find_steps(journal->world.user, agent, from, steps, capacity);
    if (!is_recorded)
        return count;
    archive *io = begin_answer(journal, ENTRY_STEPS, question_of_point(agent, from));
    uint32_t kept = wits_serialize_list(io, 4, (uint32_t)(count < capacity ? count : capacity), UINT32_MAX);
    for (uint32_t i = 0; i < kept; wits_serialize_end(io), i++)
        wits_serialize_vector(io, 1, &steps[i]);
    wits_serialize_end(io);
    return count;
}

static bool intercept(void *user, const game_function *called, wits_id agent, const wits_value *args, size_t count,
                      wits_value *result)
{
    journal_writer *journal = user;
    bool is_recorded = begin_asking(journal);
    uint32_t asked = question_of_call(scene_name(journal->scene, called->name), agent, args, count);
    bool succeeded = called->function(called->user, agent, args, count, result);
    if (!is_recorded)
        return succeeded;
    archive *io = begin_answer(journal, ENTRY_FUNCTION, asked);
    wits_value kept = is_well_formed(*result) ? *result : wits_nil();
    wits_serialize_value(io, 4, &kept);
    wits_serialize_bool(io, 5, &succeeded);
    wits_serialize_end(io);
    return succeeded;
}

/* The log has no answer to give, but it too may call the runtime. */
static void write_log(void *user, wits_log_level level, const char *message)
{
    journal_writer *journal = user;
    uint32_t asked = question_of_text(message);
    bool is_recorded = begin_asking(journal);
    journal->log(journal->log_user, level, message);
    if (is_recorded)
        wits_serialize_end(begin_answer(journal, ENTRY_LOG, asked));
}

void wits_journal_open(journal_writer *journal, scene_state *scene, game_link *game)
{
    const wits_world *world = &journal->world;
    *journal = (journal_writer){.scene = scene,
                                .game = game,
                                .step = archive_for_writing(scene->memory),
                                .answers = archive_for_writing(scene->memory),
                                .world = scene->world,
                                .log = scene->log,
                                .log_user = scene->log_user};
    scene->world = (wits_world){sizeof *world,
                                journal,
                                world->cast_rays ? cast_rays : NULL,
                                world->find_path_costs ? find_path_costs : NULL,
                                world->light_at ? light_at : NULL,
                                world->room_at ? room_at : NULL,
                                world->find_steps ? find_steps : NULL};
    scene->log = journal->log ? write_log : NULL;
    scene->witness = witness;
    game->intercept = intercept;
    scene->log_user = scene->witness_user = game->intercept_user = journal;
}

void wits_journal_close(journal_writer *journal)
{
    scene_state *scene = journal->scene;
    scene->world = journal->world;
    scene->log = journal->log;
    scene->log_user = journal->log_user;
    scene->witness = NULL;
    journal->game->intercept = NULL;
    wits_archive_dispose(&journal->step);
    wits_archive_dispose(&journal->answers);
    journal->game = NULL;
}
