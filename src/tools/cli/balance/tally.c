/* Adding records up. */
#include "cli/balance/tally.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* NULL when out of memory. */
static tally_row *row_named(tally_table *table, const char *name)
{
    const json_t *known = json_object_get(table->index, name);
    if (known && table->rows)
        return &table->rows[json_integer_value(known)];
    if (!table->rows || table->count == table->capacity) {
        tally_row *rows = realloc(table->rows, (table->capacity * 2 + 32) * sizeof *rows);
        if (!rows)
            return NULL;
        table->rows = rows;
        table->capacity = table->capacity * 2 + 32;
    }
    if (json_object_set_new(table->index, name, json_integer((json_int_t)table->count)) != 0)
        return NULL;
    table->rows[table->count] = (tally_row){.name = json_object_iter_key(json_object_iter_at(table->index, name))};
    return &table->rows[table->count++];
}

static bool note(tally_table *table, size_t side, uint64_t seed, const char *name, double value)
{
    tally_row *row = row_named(table, name);
    if (!row)
        return false;
    struct tally_side *own = &row->sides[side];
    if (!own->is_known)
        *own = (struct tally_side){.is_known = true, .least = value, .most = value, .first_seed = seed};
    own->least = fmin(own->least, value);
    own->most = fmax(own->most, value);
    own->in_this_seed = value;
    return true;
}

static bool note_all(tally_table *table, size_t side, uint64_t seed, json_t *content)
{
    bool is_noted = !json_is_string(content) || note(table, side, seed, json_string_value(content), 1);
    for (size_t i = 0; is_noted && i < json_array_size(content); i++)
        is_noted = note(table, side, seed, json_string_value(json_array_get(content, i)), 1);
    for (void *each = json_object_iter(content); is_noted && each; each = json_object_iter_next(content, each))
        is_noted = note(table, side, seed, json_object_iter_key(each), json_number_value(json_object_iter_value(each)));
    return is_noted;
}

static void end_seed(tally_table *table)
{
    for (size_t i = 0; i < table->count; i++) {
        tally_row *row = &table->rows[i];
        sample_add(&row->differences, row->sides[1].in_this_seed - row->sides[0].in_this_seed);
        for (struct tally_side *own = row->sides; own < row->sides + MOST_SIDES; own++) {
            sample_add(&own->values, own->in_this_seed);
            own->in_this_seed = 0;
        }
    }
}

static bool add_record(tally *sums, const json_t *record)
{
    for (section part = 0; part < SECTION_COUNT; part++) {
        for (size_t side = 0; side < sums->sides; side++)
            if (!note_all(&sums->tables[part], side, record_seed(record),
                          json_object_get(record_fight(record, side), section_key(part))))
                return false;
        end_seed(&sums->tables[part]);
    }
    return true;
}

static int by_name(const void *first, const void *second)
{
    return strcmp(((const tally_row *)first)->name, ((const tally_row *)second)->name);
}

static double total_of(const tally_row *row)
{
    return row->sides[0].values.sum + row->sides[1].values.sum;
}

static int by_use(const void *first, const void *second)
{
    if (total_of(first) == total_of(second))
        return by_name(first, second);
    return total_of(first) > total_of(second) ? -1 : 1;
}

bool tally_make(tally *sums, ledger *book)
{
    *sums = (tally){.first = ledger_read(book, 0),
                    .seeds = book->count,
                    .range = {book->items[0].seed, book->items[book->count - 1].seed}};
    sums->sides = record_fight(sums->first, 1) ? 2 : 1;
    for (section part = 0; part < SECTION_COUNT; part++)
        sums->tables[part].index = json_object();
    for (size_t i = 0; i < book->count && !book->failure; i++) {
        json_t *record = ledger_read(book, i);
        if (record && !add_record(sums, record))
            book->failure = "out of memory";
        json_decref(record);
    }
    for (section part = 0; part < SECTION_COUNT; part++) {
        tally_table *table = &sums->tables[part];
        if (table->rows)
            qsort(table->rows, table->count, sizeof *table->rows,
                  part == SECTION_MEASURES || part >= SECTION_WARNINGS ? by_name : by_use);
    }
    return !book->failure;
}

void tally_dispose(tally *sums)
{
    json_decref(sums->first);
    for (section part = 0; part < SECTION_COUNT; part++) {
        json_decref(sums->tables[part].index);
        free(sums->tables[part].rows);
    }
}
