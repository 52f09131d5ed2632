/* The public API of replaying: going through a reel, with one rerun or, to ask "what if", with two side by side. */
#include "replay/difference.h"

#include "core/base/sized.h"
#include "script/tracing/tracer.h"

/* A copy of a replay that is played with a tracer on. It shares the reel and the edits, which nothing changes. */
typedef struct traced_copy {
    wits_replay *copy;
    tracer *follower;
    const char *name; /* counted */
    wits_id agent;
    bool includes_squad;
} traced_copy;

struct wits_replay {
    heap memory;
    reel whole;
    recorded_step taken;
    rerun recorded, edited; /* the second has no runtime unless there are edited scripts */
    script_sources *edits;
    uint32_t segment, chunk; /* the next chunk to take, and its segment */
    byte_span scripts;       /* the latest before it */
    micros time;
    uint32_t next_event;
    wits_replay_verdict state;
    bool is_over;           /* edited scripts have diverged from the recording */
    wits_table *difference; /* the first since the last open or seek, or NULL */
    uint32_t strays;        /* how often it has diverged since then */
    wits_error failure;
    traced_copy traced; /* is kept after a trace that stopped early, so that the next can go on from there */
};

/* ---- Going through the reel ---- */

/* Returns the table in which to describe a new difference. Only the first is described: later ones get NULL, which
 * ignores writes. */
static wits_table *enter_state(wits_replay *replay, wits_replay_verdict state)
{
    replay->state = state;
    replay->strays += state == WITS_REPLAY_ASTRAY;
    replay->is_over = replay->edits != NULL;
    return replay->difference ? NULL : (replay->difference = wits_table_new(&replay->memory));
}

static void stray_for(wits_replay *replay, const char *cause)
{
    wits_table *out = enter_state(replay, WITS_REPLAY_ASTRAY);
    wits_table_add(out, "kind", wits_string("astray"));
    wits_table_add(out, "time", wits_number(seconds_from(replay->time)));
    wits_table_add(out, "text", wits_string(cause));
}

static void go_to_segment(wits_replay *replay, uint32_t index)
{
    const reel_segment *segment = &replay->whole.segments.items[index];
    replay->segment = index;
    replay->chunk = segment->first;
    replay->time = segment->setup.time;
}

static wits_status restore(wits_replay *replay)
{
    const reel_segment *segment = &replay->whole.segments.items[replay->segment];
    wits_status status = wits_rerun_restore(&replay->recorded, &replay->whole, segment, &replay->failure);
    if (status == WITS_OK && replay->edits)
        status = wits_rerun_restore(&replay->edited, &replay->whole, segment, &replay->failure);
    if (status == WITS_OK)
        replay->state = WITS_REPLAY_FAITHFUL;
    else
        stray_for(replay, replay->failure.message);
    return status;
}

/* Moves to the next step's chunk, by way of any snapshots that have to be restored. False at the end. */
static bool find_step(wits_replay *replay)
{
    const reel *whole = &replay->whole;
    for (; !replay->is_over && replay->chunk < whole->chunks.count; replay->chunk++) {
        if (replay->chunk == whole->segments.items[replay->segment].end) {
            go_to_segment(replay, replay->segment + 1);
            if (!whole->segments.items[replay->segment].setup.follows_on || replay->state == WITS_REPLAY_ASTRAY)
                restore(replay);
        }
        const reel_chunk *next = &whole->chunks.items[replay->chunk];
        if (next->type == CHUNK_SCRIPTS)
            replay->scripts = next->contents;
        if (next->type == CHUNK_STEP)
            return true;
    }
    return false;
}

static void play(wits_replay *replay)
{
    const recorded_step *taken = &replay->taken;
    rerun *recorded = &replay->recorded;
    rerun *edited = &replay->edited;
    parting found;
    wits_rerun_play(recorded, taken, replay->scripts);
    bool has_parted = !recorded->out_of_memory && wits_compare_exactly(taken, recorded, &found);
    if (has_parted || recorded->out_of_memory || recorded->unanswered.words.length > 0 ||
        !wits_compare_questions(taken, recorded)) {
        wits_describe_straying(recorded, has_parted ? &found : NULL, enter_state(replay, WITS_REPLAY_ASTRAY));
        return;
    }
    if (!replay->edits)
        return;
    wits_rerun_play(edited, taken, replay->scripts);
    bool differs = !edited->out_of_memory && wits_compare_decisions(taken, edited, &found);
    /* A question that follows the new decision, such as who is in earshot of its line, cannot have caused it. */
    bool differs_first = differs && found.now_at < edited->unanswered.events_before;
    if (edited->out_of_memory)
        wits_describe_straying(edited, NULL, enter_state(replay, WITS_REPLAY_ASTRAY));
    else if (edited->unanswered.words.length > 0 && !differs_first)
        wits_describe_question(edited, enter_state(replay, WITS_REPLAY_UNANSWERED));
    else if (differs)
        wits_describe_decision(taken, recorded, edited, &found, enter_state(replay, WITS_REPLAY_DIFFERS));
}

bool wits_replay_step(wits_replay *replay)
{
    if (!find_step(replay))
        return false;
    const reel_chunk *next = &replay->whole.chunks.items[replay->chunk++];
    wits_status status = wits_step_read(&replay->taken, next->contents);
    replay->time = next->time;
    replay->next_event = 0;
    if (replay->state == WITS_REPLAY_FAITHFUL && status == WITS_OK)
        play(replay);
    else if (replay->state == WITS_REPLAY_FAITHFUL)
        stray_for(replay,
                  status == WITS_DAMAGED ? "A step of the recording is damaged." : "The replay ran out of memory.");
    return true;
}

/* The time of the segment's next step, or MICROS_FOREVER. */
static micros next_time(const wits_replay *replay)
{
    const reel *whole = &replay->whole;
    for (uint32_t i = replay->chunk; i < whole->segments.items[replay->segment].end; i++)
        if (whole->chunks.items[i].type == CHUNK_STEP)
            return whole->chunks.items[i].time;
    return MICROS_FOREVER;
}

static wits_status start_at(wits_replay *replay, uint32_t segment)
{
    wits_step_clear(&replay->taken);
    wits_table_release(replay->difference);
    replay->difference = NULL;
    replay->strays = 0;
    replay->is_over = false;
    go_to_segment(replay, segment);
    return restore(replay);
}

wits_status wits_replay_seek(wits_replay *replay, double seconds)
{
    wits_runtime *runtime = wits_replay_runtime(replay);
    if (isnan(seconds))
        return wits_runtime_fail(runtime, WITS_INVALID, "wits_replay_seek: seconds is not a number");
    micros wanted = micros_from(seconds);
    uint32_t segment = replay->whole.segments.count - 1;
    while (segment > 0 && replay->whole.segments.items[segment].setup.time > wanted)
        segment--;
    bool is_on_the_way = segment == replay->segment && replay->time <= wanted && replay->state == WITS_REPLAY_FAITHFUL;
    wits_status status = is_on_the_way ? WITS_OK : start_at(replay, segment);
    if (status != WITS_OK)
        return wits_runtime_fail(runtime, status, "%s", replay->failure.message);
    for (micros next; (next = next_time(replay)) <= wanted && next < MICROS_FOREVER && wits_replay_step(replay);)
        continue;
    return WITS_OK;
}

/* ---- Opening and closing ---- */

static wits_status read_reel(wits_replay *replay, const wits_replay_config *config, text *problem)
{
    byte_array file = {0};
    disk_result result =
        config->path ? wits_disk_read_as(&replay->memory, config->path, DISK_READ_OURS, LARGEST_RECORDING, &file)
                     : DISK_OK;
    byte_span contents = {config->path ? (const uint8_t *)file.items : config->bytes,
                          config->path ? file.count : config->length};
    wits_status status = result == DISK_OUT_OF_MEMORY ? WITS_OUT_OF_MEMORY : WITS_FILE_ERROR;
    if (result != DISK_OK) {
        wits_text_add(problem, "%s: the recording cannot be read: %s", config->path, disk_result_words(result));
    } else {
        wits_text_add(problem, "%s: %s ", config->path ? config->path : "wits_replay_open",
                      config->path ? "this file" : "what was given");
        status = wits_reel_read(&replay->whole, &replay->memory, contents, problem);
    }
    array_free(&replay->memory, &file);
    return status;
}

static wits_status set_up(wits_replay *replay, const wits_replay_config *config)
{
    text problem = {.memory = &replay->memory};
    wits_status status = read_reel(replay, config, &problem);
    if (status == WITS_OK && config->scripts) {
        wits_text_clear(&problem);
        status = wits_sources_read(&replay->memory, &(script_origin){.root = config->scripts}, NULL, &replay->edits,
                                   &problem);
        replay->edited.edited = replay->edits;
    }
    wits_error_set(&replay->failure, status, problem.failed ? "out of memory" : text_string(&problem));
    wits_text_dispose(&problem);
    return status == WITS_OK ? start_at(replay, 0) : status;
}

wits_replay *wits_replay_open(const wits_replay_config *given, wits_error *error)
{
    wits_replay_config config = wits_default_replay_config();
    const char *objection = NULL;
    if (!sized_read(&config, sizeof config, given))
        objection = "wits_replay_open: config has to come from wits_default_replay_config()";
    else if (!config.path == !config.bytes)
        objection = "wits_replay_open: config needs either a path or bytes";
    else if (config.length > LARGEST_RECORDING)
        objection = "wits_replay_open: config.length is over the limit of 2 GiB";
    heap pool;
    wits_heap_init(&pool, config.allocate, config.user);
    wits_replay *replay = objection ? NULL : pool.allocate(pool.user, NULL, 0, sizeof *replay);
    if (!replay) {
        wits_error_set(error, objection ? WITS_INVALID : WITS_OUT_OF_MEMORY,
                       objection ? objection : "wits_replay_open: out of memory");
        return NULL;
    }
    *replay = (wits_replay){.memory = pool};
    replay->whole.memory = replay->taken.memory = replay->recorded.memory = replay->edited.memory = &replay->memory;
    wits_status status = set_up(replay, &config);
    wits_error_set(error, status, status == WITS_OK ? "" : replay->failure.message);
    if (status == WITS_OK)
        return replay;
    wits_replay_close(replay);
    return NULL;
}

static void dispose_playing(wits_replay *replay)
{
    wits_table_release(replay->difference);
    wits_rerun_dispose(&replay->recorded);
    wits_rerun_dispose(&replay->edited);
    wits_step_dispose(&replay->taken);
}

static void end_trace(wits_replay *replay)
{
    traced_copy *traced = &replay->traced;
    if (traced->copy) {
        dispose_playing(traced->copy);
        wits_heap_dispose(&traced->copy->memory);
    }
    wits_heap_free(&replay->memory, traced->copy, sizeof *traced->copy);
    wits_tracer_destroy(traced->follower);
    wits_string_release(&replay->memory, traced->name);
    *traced = (traced_copy){0};
}

void wits_replay_close(wits_replay *replay)
{
    if (!replay)
        return;
    end_trace(replay);
    dispose_playing(replay);
    wits_sources_destroy(replay->edits);
    wits_reel_dispose(&replay->whole);
    wits_heap_dispose(&replay->memory);
    replay->memory.allocate(replay->memory.user, replay, sizeof *replay, 0);
}

/* ---- Tracing ---- */

/* Plays one segment of a copy with the tracer on, no further than the original has got. */
static wits_status trace_segment(wits_replay *copy, uint32_t segment, uint32_t end, micros to, tracer *follower)
{
    bool goes_on = wits_replay_runtime(copy) && copy->segment == segment;
    wits_status status = goes_on ? WITS_OK : start_at(copy, segment);
    if (status != WITS_OK)
        return status;
    wits_replay_runtime(copy)->game.tracer = follower;
    for (micros next; copy->state == WITS_REPLAY_FAITHFUL && (next = next_time(copy)) <= to && next < MICROS_FOREVER &&
                      find_step(copy) && copy->chunk < end;) {
        wits_replay_step(copy);
        wits_tracer_end_step(follower);
    }
    wits_replay_runtime(copy)->game.tracer = NULL;
    return WITS_OK;
}

/* Returns the segment that a trace starts in, having made `traced` ready for it as far as memory allows. */
static uint32_t begin_trace(wits_replay *replay, wits_id agent, const char *name, bool includes_squad, micros to)
{
    const reel_segment *segments = replay->whole.segments.items;
    traced_copy *traced = &replay->traced;
    wits_replay *copy = traced->copy;
    uint32_t at = replay->segment;
    while (at > 0 && segments[at].setup.time > to && segments[at].setup.follows_on)
        at--;
    if (copy && copy->segment == at && copy->time <= to && copy->chunk <= replay->chunk && traced->agent == agent &&
        traced->includes_squad == includes_squad && strcmp(traced->name, name) == 0)
        return at;
    end_trace(replay);
    copy = wits_heap_zalloc(&replay->memory, sizeof *copy);
    name = wits_string_copy(&replay->memory, name);
    *traced = (traced_copy){copy, name ? wits_tracer_create(&replay->memory, name, agent) : NULL, name, agent,
                            includes_squad};
    if (traced->follower && includes_squad)
        wits_tracer_include_squad(traced->follower);
    if (copy) {
        wits_heap_init(&copy->memory, replay->memory.allocate, replay->memory.user);
        copy->whole = replay->whole;
        copy->edited.edited = copy->edits = replay->edits;
        copy->taken.memory = copy->recorded.memory = copy->edited.memory = &copy->memory;
    }
    return at;
}

static wits_status trace_back(const wits_replay *replay, uint32_t at, micros from, micros to, wits_table *out,
                              text *words)
{
    const reel_segment *segments = replay->whole.segments.items;
    wits_replay *copy = replay->traced.copy;
    tracer *follower = replay->traced.follower;
    bool is_first;
    for (;; at--) {
        wits_status status = trace_segment(copy, at, replay->chunk, to, follower);
        if (status != WITS_OK)
            return status;
        is_first = at == 0 || !segments[at].setup.follows_on || copy->state != WITS_REPLAY_FAITHFUL;
        if (is_first || wits_tracer_has_calls(follower) || segments[at].setup.time <= from)
            break;
    }
    wits_table_add(out, "from", wits_number(seconds_from(segments[at].setup.time)));
    wits_table_add(out, "is_first", wits_boolean(is_first));
    wits_table_add(out, "astray", wits_boolean(copy->state != WITS_REPLAY_FAITHFUL));
    wits_tracer_describe(follower, out, words);
    if (copy->state != WITS_REPLAY_FAITHFUL)
        wits_text_add(words, "The replay stops doing what the game did at %.2f s, and cannot show a later call.\n",
                      seconds_from(copy->time));
    else if (!wits_tracer_has_calls(follower))
        wits_text_add(words, "It was not called between %.2f s and this moment.\n",
                      seconds_from(segments[at].setup.time));
    return WITS_OK;
}

wits_table *wits_replay_trace(wits_replay *replay, wits_id agent, const char *name, double from, double to)
{
    static const char call[] = "wits_replay_trace";
    wits_runtime *runtime = wits_replay_runtime(replay);
    if (!name || isnan(from) || isnan(to)) {
        wits_runtime_fail(runtime, WITS_INVALID, "%s: it needs a name, and times that are numbers", call);
        return NULL;
    }
    symbol function = wits_runtime_callback(runtime, agent, name, call);
    if (!function)
        return NULL;
    uint32_t first = begin_trace(replay, agent, scene_name(runtime->systems->scene, function),
                                 wits_runtime_is_tactic_callback(runtime, function), micros_from(to));
    const wits_replay *copy = replay->traced.copy;
    wits_table *out = wits_table_new(&replay->memory);
    text words = {.memory = &replay->memory, .failed = !copy || !replay->traced.follower};
    wits_status status =
        words.failed ? WITS_OK : trace_back(replay, first, micros_from(from), micros_from(to), out, &words);
    if (status == WITS_OK) {
        out = wits_runtime_finish_words(runtime, out, &words, call);
    } else {
        wits_runtime_fail(runtime, status, "%s: %s", call, copy->failure.message);
        wits_table_release(out);
        out = NULL;
    }
    if (!out || !copy || copy->state != WITS_REPLAY_FAITHFUL || micros_from(to) >= replay->time)
        end_trace(replay);
    return out;
}

/* ---- Reading ---- */

wits_runtime *wits_replay_runtime(wits_replay *replay)
{
    return replay->edits ? replay->edited.runtime : replay->recorded.runtime;
}

double wits_replay_time(const wits_replay *replay)
{
    return seconds_from(replay->time);
}

wits_replay_verdict wits_replay_state(const wits_replay *replay)
{
    return replay->state;
}

const wits_event *wits_replay_next_event(wits_replay *replay)
{
    return replay->next_event < replay->taken.events.count ? &replay->taken.events.items[replay->next_event++] : NULL;
}

/* Calls `hear` for each attachment chunk of the present segment that has been passed, oldest first. */
static void each_attachment(wits_replay *replay, void (*hear)(void *user, const char *name, byte_span contents),
                            void *user)
{
    const reel_segment *segment = &replay->whole.segments.items[replay->segment];
    for (uint32_t i = segment->first; i < replay->chunk || i < segment->snapshot; i++) {
        const reel_chunk *chunk = &replay->whole.chunks.items[i];
        if (chunk->type != CHUNK_ATTACHMENT)
            continue;
        archive io = archive_for_reading(&replay->memory, chunk->contents);
        const char *name = NULL;
        byte_span contents;
        wits_serialize_string(&io, 1, &name);
        wits_serialize_bytes(&io, 2, &contents);
        if (name)
            hear(user, name, contents);
    }
}

typedef struct sought_attachment {
    const char *name;
    byte_span contents;
} sought_attachment;

static void match_attachment(void *user, const char *name, byte_span contents)
{
    sought_attachment *sought = user;
    if (sought->name && strcmp(name, sought->name) == 0)
        sought->contents = contents;
}

bool wits_replay_attachment(wits_replay *replay, const char *name, const void **bytes, size_t *length)
{
    sought_attachment sought = {.name = name};
    each_attachment(replay, match_attachment, &sought);
    if (bytes)
        *bytes = sought.contents.bytes;
    if (length)
        *length = sought.contents.length;
    return sought.contents.bytes != NULL;
}

static void list_attachment(void *sizes, const char *name, byte_span contents)
{
    wits_table_set(sizes, name, wits_nil());
    wits_table_add(sizes, name, contents.bytes ? wits_integer((int64_t)contents.length) : wits_nil());
}

static void describe_reel(const reel *whole, wits_table *out)
{
    const reel_setup *first = &whole->segments.items[0].setup;
    micros from = first->time;
    uint32_t jumps = 0;
    for (uint32_t i = 1; i < whole->segments.count; i++) {
        const reel_setup *setup = &whole->segments.items[i].setup;
        from = setup->time < from ? setup->time : from;
        jumps += !setup->follows_on;
    }
    wits_table_add(out, "format", wits_integer(whole->version));
    wits_table_add(out, "release", wits_string(first->release));
    wits_table_add(out, "scripts", wits_string(first->scripts));
    wits_table_add(out, "seed", wits_integer((int64_t)first->config.seed));
    wits_table_add(out, "turn_based", wits_boolean(first->config.turn_based));
    wits_table_add(out, "from", wits_number(seconds_from(from)));
    wits_table_add(out, "to", wits_number(seconds_from(whole->chunks.items[whole->chunks.count - 1].time)));
    wits_table_add(out, "steps", wits_integer(whole->step_count));
    wits_table_add(out, "snapshots", wits_integer(whole->segments.count));
    wits_table *times = wits_table_add_table(out, "snapshot_times");
    for (uint32_t i = 0; i < whole->segments.count; i++)
        wits_table_add(times, NULL, wits_number(seconds_from(whole->segments.items[i].setup.time)));
    wits_table_add(out, "loads", wits_integer(jumps > whole->gaps ? jumps - whole->gaps : 0));
    wits_table_add(out, "gaps", wits_integer(whole->gaps));
    wits_table_add(out, "cut_short", wits_boolean(whole->cut_short));
}

/* Each load that took the game back in time: to which time, and after how many steps. */
static void list_rewinds(const reel *whole, wits_table *list)
{
    uint32_t steps = 0;
    for (const reel_chunk *chunk = whole->chunks.items + 1; chunk < whole->chunks.items + whole->chunks.count;
         chunk++) {
        steps += chunk->type == CHUNK_STEP;
        if (chunk->type != CHUNK_SETUP || chunk->time >= chunk[-1].time)
            continue;
        wits_table *row = wits_table_add_table(list, NULL);
        wits_table_add(row, "time", wits_number(seconds_from(chunk->time)));
        wits_table_add(row, "steps", wits_integer(steps));
    }
}

static void list_files(const script *running, wits_table *list)
{
    for (const script_file *file = NULL; (file = wits_script_next_file(running, file));) {
        wits_table *row = wits_table_add_table(list, NULL);
        wits_table_add(row, "file", wits_string(file->path));
        wits_table_add(row, "module", wits_string(file->module));
        wits_table_add(row, "stock", wits_boolean(file->stock));
        wits_table_add(row, "sheet", wits_boolean(file->sheet));
    }
}

wits_table *wits_replay_describe(wits_replay *replay)
{
    wits_table *out = wits_table_new(&replay->memory);
    describe_reel(&replay->whole, out);
    list_rewinds(&replay->whole, wits_table_add_table(out, "rewinds"));
    each_attachment(replay, list_attachment, wits_table_add_table(out, "attachments"));
    list_files(wits_replay_runtime(replay)->scripts, wits_table_add_table(out, "files"));
    wits_table_add(out, "strays", wits_integer(replay->strays));
    wits_table_add(out, "difference", replay->difference ? wits_nested(replay->difference) : wits_nil());
    if (replay->edits) {
        const wits_runtime *edited = replay->edited.runtime;
        uint64_t pending = 0;
        for (uint32_t i = 0; i < replay->edited.left_pending.capacity; i++)
            pending += replay->edited.left_pending.entries[i].content;
        wits_table_add(out, "unanswered", wits_integer((int64_t)pending));
        wits_catalogue_compare(&replay->recorded.runtime->scripts->declared, &edited->scripts->declared,
                               wits_table_add_table(out, "edits"));
    }
    return wits_runtime_finish_table(wits_replay_runtime(replay), out, "wits_replay_describe");
}
