/* The containers, each against a plain model. */
#include "core/base/archive.h"
#include "core/base/scene.h"
#include "helpers/testing.h"
#include "support/hash.h"

#include <stdlib.h>

static void *counting_allocate(void *user, void *block, size_t old_size, size_t new_size)
{
    (void)old_size;
    ++*(int *)user;
    if (new_size)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

TEST(heap_keeps_contents_and_stops_calling_the_game_once_warm)
{
    int calls = 0;
    int calls_when_warm = 0;
    heap memory;
    wits_heap_init(&memory, counting_allocate, &calls);
    memory.pooled = true;
    for (int round = 0; round < 2; round++) {
        random_stream dice = random_start(1, 0);
        unsigned char *blocks[64] = {0};
        size_t sizes[64] = {0};
        for (int i = 0; i < 3000; i++) {
            uint32_t at = random_below(&dice, 64);
            size_t size = 1 + random_below(&dice, 1U << (2 + random_below(&dice, 17)));
            blocks[at] = wits_heap_resize(&memory, blocks[at], sizes[at], size);
            if (sizes[at])
                assert_int_equal(blocks[at][(size < sizes[at] ? size : sizes[at]) - 1], at);
            memset(blocks[at], (int)at, sizes[at] = size);
        }
        for (int at = 0; at < 64; at++)
            wits_heap_free(&memory, blocks[at], sizes[at]);
        assert_int_equal(memory.live_bytes, 0);
        if (round == 0)
            calls_when_warm = calls;
    }
    assert_int_equal(calls, calls_when_warm);
    wits_heap_dispose(&memory);
}

TEST(map_agrees_with_an_array)
{
    heap memory;
    wits_heap_init(&memory, NULL, NULL);
    map table = {0};
    uint64_t model[200] = {0};
    random_stream dice = random_start(2, 0);
    for (uint64_t i = 1; i < 20000; i++) {
        uint32_t key = 1 + random_below(&dice, 199);
        model[key] = random_below(&dice, 2) ? i : 0;
        if (model[key])
            assert_true(wits_map_put(&memory, &table, key, i));
        else
            wits_map_remove(&table, key);
        key = 1 + random_below(&dice, 199);
        assert_int_equal(wits_map_get(&table, key), model[key]);
    }
    wits_map_dispose(&memory, &table);
    wits_heap_dispose(&memory);
}

/* Every other point is in one spot, which packs its cell. */
static wits_vec3 random_point(random_stream *dice)
{
    double half = random_below(dice, 2) ? 150 : 10;
    double x = (random_fraction(dice) * 2 - 1) * half;
    double y = (random_fraction(dice) * 2 - 1) * half;
    return wits_vec(x, y, (random_fraction(dice) * 2 - 1) * half / 2);
}

static bool is_near(const objects *all, uint32_t slot, wits_vec3 point, double radius)
{
    return all->slots.items[slot].id && vec_distance(all->slots.items[slot].position, point) <= radius;
}

/* The slots of `found` and of the packed cells are together those that a scan finds, each once. */
static void check_against_scan(objects *all, wits_vec3 point, double radius, uint32_t most, const slot_list *found,
                               const slot_list *packed)
{
    int times[301] = {0};
    slot_list cell = {0};
    for (uint32_t i = 0; i < found->count; i++)
        times[found->items[i]]++;
    if (found->count > 0) {
        assert_true(wits_spatial_gather_cell(all->memory, &all->bodies, found->items[0], &cell));
        assert_true(cell.count <= most);
    }
    for (uint32_t i = 0; i < packed->count; i++) {
        assert_true(wits_spatial_gather_cell(all->memory, &all->bodies, packed->items[i], &cell));
        assert_true(cell.count > most);
        for (uint32_t j = 0; j < cell.count; j++)
            times[cell.items[j]] += is_near(all, cell.items[j], point, radius);
    }
    for (uint32_t slot = 1; slot < all->slots.count; slot++)
        assert_int_equal(times[slot], is_near(all, slot, point, radius));
    array_free(all->memory, &cell);
}

TEST(objects_near_a_point_agree_with_a_scan)
{
    heap memory;
    wits_heap_init(&memory, NULL, NULL);
    objects all;
    wits_objects_init(&all, &memory, wits_vec(0, 0, 1));
    random_stream dice = random_start(3, 0);
    wits_id ids[300] = {0};
    slot_list found = {0};
    slot_list packed = {0};
    uint32_t packed_cells = 0;
    for (int i = 0; i < 5000; i++) {
        wits_vec3 point = random_point(&dice);
        wits_id *id = &ids[random_below(&dice, 300)];
        object *existing = objects_find(&all, *id);
        if (!existing)
            assert_int_equal(wits_objects_add(&all, &(object){.position = point}, id), WITS_OK);
        else if (random_below(&dice, 4))
            wits_objects_move(&all, existing, point, wits_vec(0, 0, 0));
        else
            wits_objects_remove(&all, existing);

        double radius = i % 50 ? random_fraction(&dice) * 60 : INFINITY;
        assert_true(wits_objects_bodies_near(&all, point, radius, &found));
        check_against_scan(&all, point, radius, UINT32_MAX, &found, &(slot_list){0});
        uint32_t most = random_below(&dice, 12);
        const spatial_search search = {.centre = point, .reach = radius, .most = most, .packed = &packed};
        found.count = packed.count = 0;
        assert_true(wits_spatial_gather(&memory, &all.bodies, &search, &found));
        for (uint32_t j = found.count; j-- > 0;)
            if (!is_near(&all, found.items[j], point, radius))
                array_remove(&found, j);
        check_against_scan(&all, point, radius, most, &found, &packed);
        packed_cells += packed.count;
    }
    assert_true(packed_cells > 1000);
    array_free(&memory, &found);
    array_free(&memory, &packed);
    wits_objects_dispose(&all);
    assert_int_equal(memory.live_bytes, 0);
    wits_heap_dispose(&memory);
}

TEST(relations_agree_with_a_scan_of_what_was_set)
{
    heap memory;
    wits_heap_init(&memory, NULL, NULL);
    objects all;
    wits_objects_init(&all, &memory, wits_vec(0, 0, 1));
    random_stream dice = random_start(4, 0);
    team_pair set[1000];
    for (size_t count = 0; count < COUNT_OF(set); count++) {
        team_pair *pair = &set[count];
        pair->a = 1 + random_below(&dice, 40);
        pair->b = 1 + random_below(&dice, 40);
        pair->relation = (wits_relation)random_below(&dice, 3);
        assert_true(wits_objects_set_relation(&all, pair->a, pair->b, pair->relation));
        symbol a = random_below(&dice, 42);
        for (symbol b = 0; b < 42; b++) {
            wits_relation expected = a == b ? WITS_ALLIED : WITS_HOSTILE;
            for (size_t i = 0; i <= count; i++)
                if ((set[i].a == a && set[i].b == b) || (set[i].a == b && set[i].b == a))
                    expected = set[i].relation;
            assert_int_equal(wits_objects_relation(&all, a, b), a && b ? expected : WITS_NEUTRAL);
        }
    }
    wits_objects_dispose(&all);
    assert_int_equal(memory.live_bytes, 0);
    wits_heap_dispose(&memory);
}

TEST(tables_order_their_keys_and_limit_their_depth)
{
    heap memory;
    wits_heap_init(&memory, NULL, NULL);
    wits_table *table = wits_table_new(&memory);
    wits_table_set(table, "b", wits_string("bee"));
    wits_table_set(table, "a", wits_number(1));
    for (int key = 5; key >= -1; key--)
        wits_table_put(table, wits_integer(key), key == 4 ? wits_nil() : wits_boolean(true));
    assert_int_equal(wits_table_length(table), 3);
    assert_int_equal(wits_table_key(table, 0).as.integer, -1);
    assert_string_equal(wits_table_key(table, 6).as.string, "a");
    assert_string_equal(wits_table_get(table, "b").as.string, "bee");
    assert_int_equal(wits_table_put(table, wits_number(0.5), wits_nil()), WITS_INVALID);

    for (int depth = 1; depth < WITS_MAX_TABLE_DEPTH; depth++)
        assert_int_equal(wits_table_set(table, "self", wits_nested(table)), WITS_OK);
    assert_int_equal(wits_table_set(table, "self", wits_nested(table)), WITS_LIMIT);
    wits_table_release(table);
    assert_int_equal(memory.live_bytes, 0);
    wits_heap_dispose(&memory);
}

static const char *nearest(const char *typed)
{
    static const char *const known[] = {"clips", "cost", "requires", "interruptible"};
    spelling guess = {.typed = typed};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        wits_spelling_offer(&guess, known[i]);
    return guess.nearest ? guess.nearest : "";
}

TEST(spelling_finds_what_was_meant_and_nothing_else)
{
    assert_string_equal(nearest("clip"), "clips");
    assert_string_equal(nearest("cots"), "cost");
    assert_string_equal(nearest("Requires"), "requires");
    assert_string_equal(nearest("interrupt"), "interruptible");
    assert_string_equal(nearest("banana"), "");
}

/* Field n holds a value made from n, of a type that `shift` rotates. Only every `stride`th field is touched. */
static void serialize_every_field(archive *io, unsigned shift, unsigned stride)
{
    for (unsigned field = stride; field <= 255; field += stride) {
        uint32_t count = io->reading ? 0 : field * 1000;
        double number = io->reading ? 0 : field + 0.1;
        wits_vec3 vector = io->reading ? wits_vec(0, 0, 0) : wits_vec(field + 0.1, 0.2, 0.3);
        const char *string = io->reading ? NULL : "text";
        switch ((field + shift) % 6) {
        case 0:
            wits_serialize_u32(io, field, &count);
            assert_int_equal(count, field * 1000);
            break;
        case 1:
            wits_serialize_number(io, field, &number);
            assert_true(number == field + 0.1);
            break;
        case 2:
            wits_serialize_vector(io, field, &vector);
            assert_true(vec_equal(vector, wits_vec(field + 0.1, 0.2, 0.3)));
            break;
        case 3:
            wits_serialize_string(io, field, &string);
            assert_string_equal(string, "text");
            break;
        default:
            assert_true((field + shift) % 6 == 4 ? wits_serialize_record(io, field, true)
                                                 : wits_serialize_list(io, field, 1, 1) == 1);
            wits_serialize_u32(io, 256 - field, &count);
            assert_int_equal(count, field * 1000);
            wits_serialize_end(io);
        }
    }
    wits_serialize_end(io);
}

TEST(fields_up_to_255_are_read_back_or_skipped_and_a_cut_is_noticed)
{
    heap memory;
    wits_heap_init(&memory, NULL, NULL);
    for (unsigned shift = 0; shift < 6; shift++) {
        archive out = archive_for_writing(&memory);
        serialize_every_field(&out, shift, 1);
        for (unsigned stride = 1; stride <= 40; stride++) {
            archive in = archive_for_reading(&memory, archive_contents(&out));
            serialize_every_field(&in, shift, stride);
            assert_true(in.status == WITS_OK && in.at == in.end);
        }
        for (size_t length = 0; length < out.length; length += 1 + shift) {
            archive in = archive_for_reading(&memory, (byte_span){out.bytes, length});
            wits_serialize_record(&in, 255, false);
            wits_serialize_end(&in);
            wits_serialize_end(&in);
            assert_int_equal(in.status, WITS_DAMAGED);
        }
        wits_archive_dispose(&out);
    }
    wits_heap_dispose(&memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heap_keeps_contents_and_stops_calling_the_game_once_warm),
        cmocka_unit_test(map_agrees_with_an_array),
        cmocka_unit_test(fields_up_to_255_are_read_back_or_skipped_and_a_cut_is_noticed),
        cmocka_unit_test(objects_near_a_point_agree_with_a_scan),
        cmocka_unit_test(relations_agree_with_a_scan_of_what_was_set),
        cmocka_unit_test(tables_order_their_keys_and_limit_their_depth),
        cmocka_unit_test(spelling_finds_what_was_meant_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
