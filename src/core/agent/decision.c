/* A recorded decision: its outline, its packed scores and its allocation. */
#include "core/agent/decision.h"

#include "core/base/archive.h"

enum {
    VERDICT_BITS = 0x1F,
    HAS_PRIORITY = 0x20,
    HAS_READINGS = 0x40,
    HAS_OBSTACLE = 0x80,
    FLOAT_SIZE = 4
};

/* How one number of a reading is stored. The input's code is in the lowest two bits, and the output's in the next. */
enum {
    CODE_ZERO,
    CODE_ONE,
    CODE_NAN,
    CODE_FLOAT
};

static size_t outline_size(uint32_t option_count, uint32_t factor_count)
{
    return sizeof(outline) + option_count * sizeof(option_label) + factor_count * sizeof(symbol);
}

outline *wits_outline_blank(heap *memory, uint32_t option_count, uint32_t factor_count)
{
    outline *names = wits_heap_zalloc(memory, outline_size(option_count, factor_count));
    if (names)
        *names = (outline){1, 0, option_count, factor_count, (symbol *)(names->labels + option_count)};
    return names;
}

/* Returns how many there are, and advances `names` past them. */
static uint32_t name_factors(const priority_def *priority, symbol **names)
{
    for (uint32_t i = 0; i < priority->consideration_count; i++)
        *(*names)++ = priority->considerations[i].name;
    return priority->consideration_count;
}

outline *wits_outline_of(heap *memory, const character_def *character)
{
    outline *names =
        wits_outline_blank(memory, character->intent_count + character->goal_count, character->factor_count);
    if (!names)
        return NULL;
    names->intent_count = character->intent_count;
    option_label *label = names->labels;
    symbol *factors = names->factor_names;
    for (uint32_t i = 0; i < character->intent_count; i++) {
        const intent_def *intent = character->intents[i];
        *label++ = (option_label){intent->name, 0, intent->where, name_factors(&intent->priority, &factors)};
    }
    for (uint32_t i = 0; i < character->goal_count; i++) {
        const character_goal *goal = &character->goals[i];
        symbol intent = goal->intent == NO_INTENT ? 0 : character->intents[goal->intent]->name;
        *label++ =
            (option_label){goal->def->name, intent, goal->def->where, name_factors(&goal->def->priority, &factors)};
    }
    return names;
}

bool wits_outline_equal(const outline *a, const outline *b)
{
    return a == b || (a->intent_count == b->intent_count && a->option_count == b->option_count &&
                      a->factor_count == b->factor_count &&
                      memcmp(a->labels, b->labels, outline_size(a->option_count, a->factor_count) - sizeof *a) == 0);
}

void wits_outline_release(heap *memory, outline *names)
{
    if (names && --names->owners == 0)
        wits_heap_free(memory, names, outline_size(names->option_count, names->factor_count));
}

bool wits_scores_begin(heap *memory, score_packer *packer, const outline *names)
{
    size_t most = (size_t)names->option_count * (1 + FLOAT_SIZE) + (size_t)names->factor_count * (1 + 2 * FLOAT_SIZE);
    packer->options = packer->obstacles.count = packer->bytes.count = 0;
    if (!array_reserve(memory, &packer->bytes, most) || !array_reserve(memory, &packer->obstacles, names->option_count))
        return false;
    packer->bytes.count = names->option_count;
    return true;
}

static void pack_float(score_packer *packer, float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    fixed_write(packer->bytes.items + packer->bytes.count, bits, FLOAT_SIZE);
    packer->bytes.count += FLOAT_SIZE;
}

void wits_scores_add_option(score_packer *packer, option_score score)
{
    unsigned head = (unsigned)score.verdict | (score.has_readings ? HAS_READINGS : 0);
    if (score.priority != 0) {
        head |= HAS_PRIORITY;
        pack_float(packer, score.priority);
    }
    if (score.obstacle) {
        head |= HAS_OBSTACLE;
        packer->obstacles.items[packer->obstacles.count++] = score.obstacle;
    }
    packer->bytes.items[packer->options++] = (uint8_t)head;
}

static unsigned pack_number(score_packer *packer, float number)
{
    if (isnan(number))
        return CODE_NAN;
    if (number == 1 || (number == 0 && !signbit(number)))
        return number == 1 ? CODE_ONE : CODE_ZERO;
    pack_float(packer, number);
    return CODE_FLOAT;
}

void wits_scores_add_readings(score_packer *packer, const factor_reading *readings, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = packer->bytes.count++;
        unsigned codes = pack_number(packer, readings[i].input);
        codes |= pack_number(packer, readings[i].output) << 2;
        packer->bytes.items[at] = (uint8_t)codes;
    }
}

void wits_scores_dispose(heap *memory, score_packer *packer)
{
    array_free(memory, &packer->bytes);
    array_free(memory, &packer->obstacles);
}

static size_t decision_size(uint32_t step_count, uint32_t obstacle_count, uint32_t score_size)
{
    return sizeof(decision) + step_count * sizeof(noted_step) + obstacle_count * sizeof(obstacle *) + score_size;
}

decision *wits_decision_create(heap *memory, outline *names, const score_packer *scores, uint32_t step_count)
{
    decision *noted = wits_heap_zalloc(memory, decision_size(step_count, scores->obstacles.count, scores->bytes.count));
    if (!noted)
        return NULL;
    noted->outline = names;
    names->owners++;
    noted->step_count = step_count;
    noted->obstacle_count = scores->obstacles.count;
    noted->score_size = scores->bytes.count;
    obstacle **obstacles = (obstacle **)(noted->steps + step_count);
    for (uint32_t i = 0; i < noted->obstacle_count; i++)
        obstacles[i] = wits_obstacle_share(scores->obstacles.items[i]);
    if (noted->score_size > 0)
        memcpy(obstacles + noted->obstacle_count, scores->bytes.items, noted->score_size);
    return noted;
}

void wits_decision_free(heap *memory, decision *noted)
{
    if (!noted)
        return;
    wits_string_release(memory, noted->subject.label);
    wits_string_release(memory, noted->ending_message);
    for (uint32_t i = 0; i < noted->obstacle_count; i++)
        wits_obstacle_release(memory, decision_obstacles(noted)[i]);
    for (uint32_t i = 0; i < noted->step_count; i++)
        wits_string_release(memory, noted->steps[i].argument.label);
    wits_outline_release(memory, noted->outline);
    wits_heap_free(memory, noted, decision_size(noted->step_count, noted->obstacle_count, noted->score_size));
}

/* Reads `size` bytes and advances `at`. Past the end it gives 0. */
static uint32_t unpack(option_reader *reader, uint32_t *at, uint32_t size)
{
    reader->is_damaged |= (uint64_t)*at + size > reader->noted->score_size;
    *at += size;
    return reader->is_damaged ? 0 : (uint32_t)fixed_read(decision_scores(reader->noted) + *at - size, size);
}

static float unpack_number(option_reader *reader, uint32_t *at, uint32_t code)
{
    if (code != CODE_FLOAT)
        return code == CODE_NAN ? NAN : (float)code;
    uint32_t bits = unpack(reader, at, FLOAT_SIZE);
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

option_reader wits_decision_read(const decision *noted)
{
    uint32_t count = noted->outline->option_count;
    option_reader reader = {.noted = noted, .priority_at = count, .reading_at = count};
    for (uint32_t at = 0; at < count;)
        reader.reading_at += unpack(&reader, &at, 1) & HAS_PRIORITY ? FLOAT_SIZE : 0;
    return reader;
}

bool wits_decision_next(option_reader *reader, noted_option *option)
{
    const decision *noted = reader->noted;
    if (reader->option == noted->outline->option_count)
        return false;
    option->label = noted->outline->labels[reader->option];
    option->factor_names = noted->outline->factor_names + reader->factor;
    reader->factor += option->label.factor_count;
    uint32_t head = unpack(reader, &reader->option, 1);
    reader->is_damaged |=
        (head & VERDICT_BITS) >= VERDICT_COUNT || (head & HAS_OBSTACLE && reader->obstacle == noted->obstacle_count);
    if (reader->is_damaged)
        return false;
    option->score = (option_score){
        .priority = unpack_number(reader, &reader->priority_at, head & HAS_PRIORITY ? CODE_FLOAT : CODE_ZERO),
        .verdict = (verdict)(head & VERDICT_BITS),
        .has_readings = head & HAS_READINGS,
        .obstacle = head & HAS_OBSTACLE ? decision_obstacles(noted)[reader->obstacle++] : NULL,
    };
    for (uint32_t i = 0; option->score.has_readings && i < option->label.factor_count; i++) {
        uint32_t codes = unpack(reader, &reader->reading_at, 1);
        option->readings[i].input = unpack_number(reader, &reader->reading_at, codes & 3);
        option->readings[i].output = unpack_number(reader, &reader->reading_at, codes >> 2 & 3);
    }
    return true;
}

option_score wits_decision_goal(const decision *noted, uint32_t goal)
{
    option_reader reader = wits_decision_read(noted);
    noted_option option = {0};
    while (reader.option <= noted->outline->intent_count + goal && wits_decision_next(&reader, &option))
        continue;
    return option.score;
}

bool wits_decision_is_valid(const decision *noted)
{
    option_reader reader = wits_decision_read(noted);
    noted_option option;
    while (wits_decision_next(&reader, &option))
        continue;
    return !reader.is_damaged && reader.reading_at == noted->score_size && reader.obstacle == noted->obstacle_count;
}
