/* Changing one field. docs/programmers/formats.md gives the encoding, which this reads for itself. */
#include "fuzz/fields.h"

#include "core/base/archive.h"
#include "record/tampering.h"

enum {
    COUNT = 1,
    SINGLE,
    DOUBLE,
    BYTES,
    RECORD,
    LIST,
    VECTOR,
    DEEPEST = 64,
    SAVE_CHUNK_HEAD_SIZE = 8
};

/* Offsets into the input. Of a list, `body` and `first_end` are those of its first item. */
typedef struct field {
    size_t start, body, first_end, end;
    unsigned number, encoding;
    uint64_t count;
} field;

typedef struct survey {
    random_stream *dice;
    const uint8_t *bytes;
    size_t at, end;
    uint32_t met, counts_met;
    field chosen;   /* each field is as likely as another */
    uint64_t known; /* any of the integers, since many are ids or indices that mean something elsewhere */
} survey;

static unsigned next_byte(survey *walk)
{
    return walk->at < walk->end ? walk->bytes[walk->at++] : 0;
}

static void pass(survey *walk, uint64_t length)
{
    walk->at += length < walk->end - walk->at ? (size_t)length : walk->end - walk->at;
}

static uint64_t next_count(survey *walk)
{
    uint64_t number = 0;
    for (unsigned shift = 0, byte = 0x80; shift < 64 && byte >= 0x80; shift += 7)
        number |= (uint64_t)((byte = next_byte(walk)) & 0x7F) << shift;
    return number;
}

static unsigned size_of_real(unsigned encoding)
{
    return encoding == SINGLE ? 4 : encoding == DOUBLE ? 8 : 0;
}

static void walk_record(survey *walk, int depth)
{
    for (unsigned head; depth < DEEPEST && (head = next_byte(walk)) != 0;) {
        field met = {.start = walk->at - 1, .number = head >> 3, .encoding = head & 7};
        met.count = met.encoding == COUNT || met.encoding == BYTES || met.encoding == LIST ? next_count(walk) : 1;
        met.body = met.first_end = walk->at;
        pass(walk, met.encoding == BYTES ? met.count : size_of_real(met.encoding));
        for (unsigned encodings = met.encoding == VECTOR ? next_byte(walk) : 0; encodings; encodings >>= 2)
            pass(walk, size_of_real(encodings & 3));
        for (uint64_t i = 0; (met.encoding == RECORD || met.encoding == LIST) && i < met.count && walk->at < walk->end;
             i++) {
            walk_record(walk, depth + 1);
            met.first_end = i == 0 ? walk->at : met.first_end;
        }
        met.end = walk->at;
        if (random_below(walk->dice, ++walk->met) == 0)
            walk->chosen = met;
        if (met.encoding == COUNT && random_below(walk->dice, ++walk->counts_met) == 0)
            walk->known = met.count;
    }
}

static uint8_t *put_count(uint8_t *out, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        *out++ = (uint8_t)(number | 0x80);
    *out++ = (uint8_t)number;
    return out;
}

static uint64_t odd_count(const survey *walk)
{
    uint64_t was = walk->chosen.count;
    uint64_t small = random_below(walk->dice, 12);
    uint64_t power = UINT64_C(1) << random_below(walk->dice, 64);
    const uint64_t counts[] = {was + 1,     was - 1, was ^ power, small,      small,      walk->known,
                               walk->known, power,   power - 1,   UINT32_MAX, UINT64_MAX, 2 * (uint64_t)MICROS_FOREVER};
    return ANY_OF(walk->dice, counts);
}

static uint8_t *put_odd_real(random_stream *dice, uint8_t *out)
{
    static const double reals[] = {0,    1,     -1,     0.5,    2,   40,       1e7,      -1e9,
                                   3e38, 1e300, -1e300, 1e-300, NAN, INFINITY, -INFINITY};
    uint64_t bits;
    memcpy(&bits, &ANY_OF(dice, reals), sizeof bits);
    fixed_write_8(out, bits);
    return out + 8;
}

/* Any field with no contents of another's. Gives its length. */
static size_t make_field(const survey *walk, unsigned number, unsigned encoding, uint8_t *made)
{
    uint8_t *out = made;
    *out++ = (uint8_t)(number << 3 | (encoding == SINGLE ? DOUBLE : encoding));
    if (encoding == COUNT)
        out = put_count(out, odd_count(walk));
    if (encoding == VECTOR)
        *out++ = DOUBLE | DOUBLE << 2 | DOUBLE << 4;
    for (int left = encoding == VECTOR ? 3 : size_of_real(encoding) > 0; left > 0; left--)
        out = put_odd_real(walk->dice, out);
    if (encoding == BYTES || encoding == LIST)
        *out++ = 1;
    if (encoding == BYTES || encoding == LIST || encoding == RECORD)
        *out++ = 0;
    return (size_t)(out - made);
}

/* Drops its first item, or repeats it. */
static void bend_list(random_stream *dice, draft *input, const field *list)
{
    uint8_t count[10];
    bool grows = random_below(dice, 2);
    size_t before = input->length;
    draft_replace(input, list->body, grows ? list->body : list->first_end, input->bytes + list->body,
                  grows ? list->first_end - list->body : 0);
    if (input->length != before)
        draft_replace(input, list->start + 1, list->body, count,
                      (size_t)(put_count(count, grows ? list->count + 1 : list->count - 1) - count));
}

void bend_fields(random_stream *dice, draft *input, size_t start, size_t end)
{
    static const unsigned encodings[] = {COUNT, COUNT, COUNT, COUNT, DOUBLE, BYTES, RECORD, LIST, VECTOR};
    survey walk = {.dice = dice, .bytes = input->bytes, .at = start, .end = end};
    while (walk.at < end)
        walk_record(&walk, 0);
    const field *it = &walk.chosen;
    uint8_t made[32] = {0};
    uint32_t how = random_below(dice, 8);
    unsigned encoding = ANY_OF(dice, encodings);
    if (walk.met == 0)
        return;
    if (how == 0) /* those that are zero are missing, and so lie next to the others */
        draft_replace(input, it->start, it->start, made, make_field(&walk, (it->number - 1) % 32, encoding, made));
    else if (how == 1)
        draft_replace(input, it->end, it->end, made, make_field(&walk, (it->number + 1) % 32, encoding, made));
    else if (how == 2 || it->encoding == RECORD)
        draft_replace(input, it->start, it->end, made, 0);
    else if (it->encoding == LIST)
        bend_list(dice, input, it);
    else if (it->encoding == BYTES && it->end > it->body)
        input->bytes[it->body + random_below(dice, (uint32_t)(it->end - it->body))] ^= (uint8_t)(1U << how);
    else
        draft_replace(input, it->start, it->end, made, make_field(&walk, it->number, it->encoding, made));
}

void bend_save(random_stream *dice, draft *input, size_t start, size_t end)
{
    size_t chosen = 0;
    uint32_t total = 0;
    for (size_t at = start + SAVE_HEADER_SIZE + SAVE_CHUNK_HEAD_SIZE, size; at <= end;
         at += size + SAVE_CHUNK_HEAD_SIZE) {
        if ((size = (size_t)fixed_read(input->bytes + at - 4, 4)) > end - at)
            break;
        uint32_t weight = 1 + (uint32_t)sqrt((double)size); /* so that small chunks are not passed over */
        if (random_below(dice, total += weight) < weight)
            chosen = at;
    }
    if (!chosen)
        return;
    size_t size = (size_t)fixed_read(input->bytes + chosen - 4, 4);
    size_t before = input->length;
    bend_fields(dice, input, chosen, chosen + size);
    fixed_write(input->bytes + chosen - 4, size + input->length - before, 4);
}
