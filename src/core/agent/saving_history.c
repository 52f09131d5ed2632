/* Saving and loading an agent's history, and the obstacles that explain it. */
#include "core/agent/history.h"
#include "core/agent/saving.h"

void wits_serialize_obstacle(archive *io, unsigned field, obstacle **found)
{
    if (!wits_serialize_record(io, field, *found != NULL))
        return;
    obstacle model = *found ? **found : (obstacle){0};
    const char *kind = wits_obstacle_names[model.kind];
    wits_serialize_string(io, 1, &kind);
    wits_serialize_name(io, 2, &model.fact);
    wits_serialize_name(io, 3, &model.action);
    wits_serialize_source(io, 4, &model.where);
    wits_serialize_string(io, 5, &model.reason);
    wits_serialize_string(io, 6, &model.text);
    wits_serialize_end(io);
    if (!io->reading || !wits_archive_require(io, kind && model.text, "an obstacle is not whole") || !kind)
        return;
    model.kind = 0;
    while (model.kind < OBSTACLE_KIND_COUNT && strcmp(kind, wits_obstacle_names[model.kind]) != 0)
        model.kind++;
    if (wits_archive_require(io, model.kind < OBSTACLE_KIND_COUNT, "an obstacle is of an unknown kind"))
        wits_archive_afford(io, (*found = wits_obstacle_create(io->memory, &model)) != NULL);
}

/* It takes two fields. */
static void serialize_noted_reference(archive *io, unsigned field, noted_reference *noted)
{
    wits_serialize_reference(io, field, &noted->value);
    wits_serialize_text(io, field + 1, &noted->label);
}

static void serialize_noted_step(archive *io, noted_step *planned)
{
    wits_serialize_required_name(io, 1, &planned->name);
    wits_serialize_source(io, 2, &planned->where);
    wits_serialize_bits(io, 3, &planned->cost);
    serialize_noted_reference(io, 4, &planned->argument);
    wits_serialize_within(io, 6, &planned->metres, 0, MAX_COST);
}

/* The list must have the length that the decision states. */
static uint32_t serialize_exactly(archive *io, unsigned field, uint32_t count)
{
    return wits_archive_require(io, wits_serialize_list(io, field, count, count) == count, "a decision is not whole")
               ? count
               : 0;
}

/* Each item that a count stands for takes at least a byte. */
static uint32_t serialize_size(archive *io, unsigned field, uint32_t count)
{
    return (uint32_t)wits_serialize_count(io, field, count, io->reading ? (uint64_t)(io->end - io->at) : UINT32_MAX);
}

/* Uses fields 1 to 3. */
static void serialize_label(archive *io, option_label *label)
{
    wits_serialize_required_name(io, 1, &label->name);
    wits_serialize_name(io, 2, &label->intent);
    wits_serialize_source(io, 3, &label->where);
}

static void serialize_outline(archive *io, outline **kept)
{
    uint32_t options = serialize_size(io, 1, *kept ? (*kept)->option_count : 0);
    uint32_t factors = serialize_size(io, 2, *kept ? (*kept)->factor_count : 0);
    if (archive_is_loading(io))
        wits_archive_afford(io, (*kept = wits_outline_blank(io->memory, options, factors)) != NULL);
    outline *names = *kept;
    if (!names)
        return;
    names->intent_count = (uint32_t)wits_serialize_count(io, 3, names->intent_count, options);
    uint64_t named = 0;
    for (uint32_t i = 0, count = serialize_exactly(io, 4, options); i < count; wits_serialize_end(io), i++) {
        option_label *label = &names->labels[i];
        serialize_label(io, label);
        named += label->factor_count = (uint32_t)wits_serialize_count(io, 4, label->factor_count, MAX_CONSIDERATIONS);
    }
    wits_archive_require(io, named == factors, "a decision is not whole");
    for (uint32_t i = 0, count = serialize_exactly(io, 5, factors); i < count; wits_serialize_end(io), i++)
        wits_serialize_required_name(io, 1, &names->factor_names[i]);
}

/* What a decision is made from while it is read. It owns the outline and the packer's obstacles. */
typedef struct decision_parts {
    decision *head; /* its fields, apart from the counts */
    score_packer scores;
    ARRAY(noted_step) steps;
} decision_parts;

/* Uses fields 5 to 16. */
static void serialize_head(archive *io, decision *noted)
{
    wits_serialize_u64(io, 5, &noted->signature);
    wits_serialize_time(io, 6, &noted->time);
    wits_serialize_time(io, 7, &noted->last_time);
    wits_serialize_u32(io, 8, &noted->repeats);
    wits_serialize_name(io, 9, &noted->woken_by);
    wits_serialize_name(io, 10, &noted->goal);
    serialize_noted_reference(io, 11, &noted->subject);
    wits_serialize_bool(io, 13, &noted->ended);
    wits_serialize_u8(io, 14, &noted->ending, STOP_REASON_COUNT - 1);
    wits_serialize_time(io, 15, &noted->ended_at);
    wits_serialize_text(io, 16, &noted->ending_message);
}

/* An outline is left out if it is the same as that of the decision before. */
static void write_decision(archive *io, decision *noted, const decision *earlier)
{
    wits_serialize_u32(io, 3, &noted->step_count);
    serialize_head(io, noted);
    for (uint32_t i = 0, count = serialize_exactly(io, 19, noted->step_count); i < count; wits_serialize_end(io), i++)
        serialize_noted_step(io, &noted->steps[i]);
    if (wits_serialize_record(io, 20, !earlier || !wits_outline_equal(noted->outline, earlier->outline))) {
        serialize_outline(io, &noted->outline);
        wits_serialize_end(io);
    }
    wits_serialize_bytes(io, 21, &(byte_span){decision_scores(noted), noted->score_size});
    for (uint32_t i = 0, count = serialize_exactly(io, 22, noted->obstacle_count); i < count;
         wits_serialize_end(io), i++)
        wits_serialize_obstacle(io, 1, &(obstacle *){decision_obstacles(noted)[i]});
}

/* Version 1.0 wrote a record for each option and each reading, in fields 17 and 18. */
static void read_unpacked_scores(archive *io, outline *names, score_packer *scores)
{
    if (!wits_archive_afford(io, wits_scores_begin(io->memory, scores, names)))
        return;
    uint64_t named = 0;
    for (uint32_t i = 0, count = serialize_exactly(io, 17, names->option_count); i < count;
         wits_serialize_end(io), i++) {
        option_label *label = &names->labels[i];
        option_score score = {.has_readings = true};
        serialize_label(io, label);
        wits_serialize_float(io, 4, &score.priority);
        score.verdict = (verdict)serialize_enum(io, 6, 0, VERDICT_COUNT);
        named += label->factor_count = (uint32_t)wits_serialize_count(io, 7, 0, MAX_CONSIDERATIONS);
        wits_serialize_obstacle(io, 8, &score.obstacle);
        wits_scores_add_option(scores, score);
    }
    wits_archive_require(io, named == names->factor_count, "a decision is not whole");
    for (uint32_t i = 0, count = serialize_exactly(io, 18, names->factor_count); i < count;
         wits_serialize_end(io), i++) {
        factor_reading reading = {0};
        wits_serialize_required_name(io, 1, &names->factor_names[i]);
        wits_serialize_float(io, 2, &reading.input);
        wits_serialize_float(io, 3, &reading.output);
        wits_scores_add_readings(scores, &reading, 1);
    }
}

static void serialize_obstacle_item(archive *io, obstacle **found)
{
    wits_serialize_obstacle(io, 1, found);
    wits_archive_require(io, *found != NULL, "an obstacle is not whole");
}

static void read_packed_scores(archive *io, decision_parts *parts, const decision *earlier)
{
    if (wits_serialize_record(io, 20, false)) {
        serialize_outline(io, &parts->head->outline);
        wits_serialize_end(io);
    }
    byte_span packed = {0};
    wits_serialize_bytes(io, 21, &packed);
    if (!parts->head->outline && earlier && packed.bytes) {
        parts->head->outline = earlier->outline;
        earlier->outline->owners++;
    } else if (!parts->head->outline) {
        wits_archive_afford(io, (parts->head->outline = wits_outline_blank(io->memory, 0, 0)) != NULL);
    }
    if (packed.length > 0 && wits_archive_afford(io, array_reserve(io->memory, &parts->scores.bytes, packed.length))) {
        memcpy(parts->scores.bytes.items, packed.bytes, packed.length);
        parts->scores.bytes.count = (uint32_t)packed.length;
    }
    SERIALIZE_EACH(io, 22, &parts->scores.obstacles, UINT32_MAX, serialize_obstacle_item);
}

static void read_parts(archive *io, decision_parts *parts, const decision *earlier)
{
    uint32_t unpacked_options = serialize_size(io, 1, 0);
    uint32_t unpacked_factors = serialize_size(io, 2, 0);
    uint32_t steps = serialize_size(io, 3, 0);
    uint32_t intents = (uint32_t)wits_serialize_count(io, 4, 0, unpacked_options);
    serialize_head(io, parts->head);
    outline *names = unpacked_options ? wits_outline_blank(io->memory, unpacked_options, unpacked_factors) : NULL;
    wits_archive_afford(io, names || !unpacked_options);
    if (names) {
        names->intent_count = intents;
        read_unpacked_scores(io, parts->head->outline = names, &parts->scores);
    }
    SERIALIZE_EACH(io, 19, &parts->steps, steps, serialize_noted_step);
    wits_archive_require(io, parts->steps.count == steps, "a decision is not whole");
    if (!unpacked_options)
        read_packed_scores(io, parts, earlier);
}

/* `usual` is the outline that the agent's next decisions will share; it may be NULL. */
static decision *read_decision(archive *io, const decision *earlier, outline *usual)
{
    heap *memory = io->memory;
    decision head = {0};
    decision_parts parts = {.head = &head};
    read_parts(io, &parts, earlier);
    outline *read = head.outline;
    decision *noted = NULL;
    if (archive_is_ok(io)) {
        outline *names = usual && wits_outline_equal(read, usual) ? usual : read;
        noted = wits_decision_create(memory, names, &parts.scores, parts.steps.count);
        wits_archive_afford(io, noted != NULL);
    }
    if (noted) {
        head.outline = noted->outline;
        head.step_count = noted->step_count;
        head.obstacle_count = noted->obstacle_count;
        head.score_size = noted->score_size;
        *noted = head;
        wits_archive_require(io, wits_decision_is_valid(noted), "a decision is not whole");
    } else {
        wits_string_release(memory, head.subject.label);
        wits_string_release(memory, head.ending_message);
    }
    for (uint32_t i = 0; i < parts.steps.count; i++) {
        if (noted)
            noted->steps[i] = parts.steps.items[i];
        else
            wits_string_release(memory, parts.steps.items[i].argument.label);
    }
    for (uint32_t i = 0; i < parts.scores.obstacles.count; i++)
        wits_obstacle_release(memory, parts.scores.obstacles.items[i]);
    wits_outline_release(memory, read);
    wits_scores_dispose(memory, &parts.scores);
    array_free(memory, &parts.steps);
    return noted;
}

void wits_serialize_history(archive *io, unsigned field, agent_system *agents, agent_state *agent)
{
    uint32_t count = serialize_array(io, field, &agent->history, UINT32_MAX);
    outline *usual = io->reading && count > 0 ? wits_history_outline(agents, agent->character) : NULL;
    wits_archive_afford(io, usual || !io->reading || count == 0);
    for (uint32_t i = 0; i < count; wits_serialize_end(io), i++) {
        const decision *earlier = i > 0 ? agent->history.items[i - 1] : NULL;
        if (io->reading)
            agent->history.items[i] = read_decision(io, earlier, usual);
        else
            write_decision(io, agent->history.items[i], earlier);
    }
    while (archive_is_loading(io) && agent->history.count > agents->budgets.history_length) {
        wits_decision_free(io->memory, agent->history.items[0]);
        array_remove(&agent->history, 0);
    }
}
