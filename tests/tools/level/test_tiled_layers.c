/* Tiled maps: encodings, what makes terrain, groups and infinite maps. */
#include "encoded.h"
#include "helpers/folder.h"
#include "tiled_maps.h"

#include <stdio.h>
#include <stdlib.h>

#define ROW(attributes, tiles)                                                                                         \
    "<layer width='4' height='1' " attributes "><data encoding='csv'>" tiles "</data></layer>"
#define FOUR(body) TMX("width='4' height='1'", body)
#define SHAPES(objects) TMX("width='6' height='4'", "<objectgroup name='walls'>" objects "</objectgroup>")
#define PROPERTY(attributes) "<properties><property " attributes "/></properties>"
#define assert_drawn(text, drawing) assert_string_equal(drawing_of(read_map(text)), drawing)

TEST(every_encoding_gives_the_same_tiles_and_flip_bits_are_not_part_of_the_id)
{
    static const char *const maps[] = {
        ENCODED_TMX("",
                    "<tile gid='1'/><tile/><tile gid='2147483649'/>\n<tile gid='0'/><tile gid='4026531842'/><tile/>"),
        ENCODED_TMX("encoding='csv'", "\r\n1,0,2147483649,\r\n0,4026531842,0\r\n"),
        ENCODED_TMX("encoding='base64'", "\n   " PLAIN "\n  "),
        ENCODED_TMX("encoding='base64' compression='zlib'", ZLIB),
        ENCODED_TMX("encoding='base64' compression='gzip'", GZIP),
        ENCODED_TMX("encoding='base64' compression='zstd'", ZSTD),
        ENCODED_TMJ("'data':[1,0,2147483649,0,4026531842.0,0]"),
        ENCODED_TMJ("'data':'" PLAIN "','encoding':'base64','compression':''"),
        ENCODED_TMJ("'data':'" ZLIB "','encoding':'base64','compression':'zlib'"),
        ENCODED_TMJ("'data':'" GZIP "','encoding':'base64','compression':'gzip'"),
        ENCODED_TMJ("'data':'" ZSTD "','encoding':'base64','compression':'zstd'"),
    };
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++) {
        const level *loaded = read_map(maps[i]);
        assert_string_equal(drawing_of(loaded), "#.#\n.#.\n");
        assert_int_equal(loaded->layers[0].count, 3);
        assert_int_equal(loaded->layers[0].flipped, 2);
        assert_string_equal(level_format_name(loaded->format), maps[i][0] == '<' ? "tmx" : "tmj");
    }
}

TEST(a_layer_is_terrain_by_its_name_class_property_or_group)
{
    assert_drawn(FOUR(ROW("name='ground'", "1,1,1,1") ROW("name='Collision' visible='0'", "1,0,0,0")
                          ROW("name='Low Cover'", "0,1,0,0") ROW("name='x' class='pit'", "0,0,1,0")
                              ROW("name='floor' class='floor'", "1,1,1,1")),
                 "#=~.\n");
    assert_drawn(FOUR(ROW("name='Walls 2'", "1,0,0,0") ROW("name='wall shadows'", "0,1,0,0")
                          ROW("name='wallpaper'", "0,0,1,0") ROW("name='doors'", "0,0,0,1")),
                 "#..+\n");
    assert_drawn(FOUR("<group name='walls'><group>" ROW("", "1,1,1,0") ROW(
                     "name='windows'", "0,1,0,0") "</group></group>"
                                                  "<group name='bridge'>" PROPERTY("name='terrain' value='floor'")
                                                      ROW("", "0,0,1,0") "</group>"),
                 "#|..\n");
}

static const char classed_tiles[] =
    "<map width='7' height='1' tilewidth='10' tileheight='10'><tileset firstgid='1'/><tileset "
    "firstgid='11'/><tileset firstgid='11'>"
    "<tile id='4'>" PROPERTY(
        "name='collides' type='bool' value='true'") "</tile>"
                                                    "<tile id='0' type='window'/><tile id='1' "
                                                    "class='low_cover'/>"
                                                    "<tile id='2' class='door'>" PROPERTY(
                                                        "name='locked' type='bool' "
                                                        "value='true'") "</tile>"
                                                                        "<tile "
                                                                        "id='3'"
                                                                        ">" PROPERTY(
                                                                            "name='"
                                                                            "terrain' "
                                                                            "value='"
                                                                            "pit'") "</"
                                                                                    "til"
                                                                                    "e>"
                                                                                    "<ti"
                                                                                    "le "
                                                                                    "id="
                                                                                    "'5'"
                                                                                    ">" PROPERTY(
                                                                                        "name="
                                                                                        "'terr"
                                                                                        "ain' "
                                                                                        "value"
                                                                                        "='"
                                                                                        "grass"
                                                                                        "'") "</tile></tileset>"
                                                                                             "<layer name='ground' "
                                                                                             "width='7' "
                                                                                             "height='1'><data "
                                                                                             "encoding='csv'>"
                                                                                             "2147483659,12,13,14,15,"
                                                                                             "16,1</data></layer>"
                                                                                             "<layer name='walls' "
                                                                                             "width='7' "
                                                                                             "height='1'><data "
                                                                                             "encoding='csv'>0,0,0,0,0,"
                                                                                             "0,1</data></layer>"
                                                                                             "<imagelayer "
                                                                                             "name='sky'/></map>";

TEST(a_tile_is_terrain_by_its_type_class_or_properties)
{
    assert_drawn(classed_tiles, "|=%~#.#\n");
    assert_drawn("{'width':2,'height':1,'tilewidth':8,'tileheight':8,'layers':[{'width':2,'height':1,'data':[1,2]}],"
                 "'tilesets':[{'firstgid':1,'tiles':{'0':{'type':'pit'}},'tileproperties':{'1':{'solid':true}}}]}",
                 "~#\n");
}

static const level_options *with_rule(const char *name, wits_terrain terrain)
{
    static level_layer_rule rule;
    static const level_options options = {.layers = &rule, .layer_count = 1};
    rule = (level_layer_rule){name, terrain};
    return &options;
}

TEST(rules_replace_the_guesses_but_not_what_a_tile_says_it_is)
{
    const char *const *files = FILES("a", classed_tiles);
    assert_string_equal(drawing_of(read_files(files, with_rule("ground", WITS_TERRAIN_LOW_COVER))), "|=%~===\n");
    assert_string_equal(drawing_of(read_files(files, with_rule("walls", WITS_TERRAIN_WALL))), "|=%~..#\n");
    assert_string_equal(drawing_of(read_files(FILES("a", "#.\n"), with_rule("walls", WITS_TERRAIN_WALL))), "#.\n");
}

TEST(a_misspelt_layer_or_terrain_is_refused_with_the_nearest_spelling)
{
    const char *const *files = FILES("a", classed_tiles);
    assert_string_equal(refusal_of_files(files, with_rule("Wall", WITS_TERRAIN_WALL)),
                        "a:1: the map has no layer of tiles or objects named \"Wall\" (did you mean \"walls\"?)");
    assert_contains(refusal_of_files(files, with_rule("sky", WITS_TERRAIN_WALL)),
                    "named \"sky\"; it has \"ground\", \"walls\"");
    assert_string_equal(refusal_of(FOUR("<group>" PROPERTY("name='terrain' value='windwo'") "</group>")),
                        "a:2: unknown terrain \"windwo\" (did you mean \"window\"?)");
}

TEST(shapes_in_a_layer_of_walls_fill_the_cells_whose_middles_they_hold)
{
    assert_drawn(SHAPES("<object x='9' y='11' width='23' height='18'/>"), "......\n.##...\n.##...\n......\n");
    assert_drawn(SHAPES("<object x='30' y='0' width='30' height='10' rotation='90'/>"),
                 "..#...\n..#...\n..#...\n......\n");
    assert_drawn(SHAPES("<object x='10' y='0' width='40' height='40'><ellipse/></object>"),
                 "..##..\n.####.\n.####.\n..##..\n");
    assert_drawn(SHAPES("<object x='10' y='0'><polygon points='0,0 10,0 10,20 30,20 30,0 40,0 40,30 0,30'/></object>"),
                 ".#..#.\n.#..#.\n.####.\n......\n");
    assert_drawn(SHAPES("<object x='-900' y='30' width='9000' height='9000'/><object gid='1' x='10' y='10'/>"),
                 ".#....\n......\n......\n######\n");
}

TEST(a_wall_that_is_thinner_than_a_cell_has_no_holes)
{
    assert_drawn(SHAPES("<object x='10' y='11' width='30' height='2'/>"), "......\n.###..\n......\n......\n");
    assert_drawn(SHAPES("<object x='1' y='1'><polygon points='0,0 38,0 38,28 36,28 36,2 0,2'/></object>"),
                 "####..\n...#..\n...#..\n......\n");
    assert_drawn(SHAPES("<object x='5' y='5'><polyline points='0,0 30,20 50,20'/></object>"),
                 "##....\n.##...\n..####\n......\n");
    assert_drawn(SHAPES("<object x='11' y='11'><polygon points='0,0 2,0 2,2'/></object><object x='25' y='15' "
                        "width='10' height='10'><ellipse/></object>"),
                 "......\n.#....\n...#..\n......\n");
}

TEST(an_object_with_a_class_is_only_the_terrain_that_it_names)
{
    const level *loaded =
        read_map(SHAPES("<object width='60' height='10'/><object type='door' x='9' y='1' width='12' height='8'/>"
                        "<object class='window' x='35' y='5'><point/></object>"
                        "<object type='guard' y='20' width='10' height='10'/><object x='35' y='35'><point/></object>"));
    assert_string_equal(drawing_of(loaded), "#+#|##\n......\n......\n......\n");
    for (size_t i = 0; i < 5; i++)
        assert_int_equal(loaded->objects[i].is_terrain, i < 3);
    assert_int_equal(loaded->objects[1].terrain, WITS_TERRAIN_CLOSED_DOOR);
}

TEST(the_offsets_of_nested_groups_add_up)
{
    const level *loaded = read_map(TMX(
        "width='4' height='2'",
        "<group offsetx='30' offsety='4'><group offsetx='-9'>" ROW(
            "name='walls' offsety='4'",
            "1,0,1,1") "<objectgroup name='people' offsetx='0.5'><object x='1' y='2'/></objectgroup></group></group>"));
    assert_string_equal(drawing_of(loaded), "....\n..#.\n");
    assert_near(loaded->objects[0].position.x, 2.25, 1e-12);
    assert_near(loaded->objects[0].position.y, 0.6, 1e-12);
    assert_string_equal(loaded->objects[0].layer, "people");
    assert_int_equal(loaded->layers[3].depth, 2);
}

TEST(an_infinite_map_starts_at_its_first_chunk_even_below_zero)
{
    static const char *const maps[] = {
        TMX("infinite='1' width='9' height='9'",
            "<layer name='walls'><data encoding='csv'><chunk x='0' y='0' width='2' height='1'>0,1</chunk>"
            "<chunk x='-2' y='-1' width='2' height='1'>1,0</chunk></data></layer><layer><data encoding='csv'/></layer>"
            "<objectgroup><object x='-5' y='15'/></objectgroup>"),
        TMJ("'infinite':true", "{'name':'walls','chunks':[{'x':0,'y':0,'width':2,'height':1,'data':[0,1]},"
                               "{'x':-2,'y':-1,'width':2,'height':1,'data':[1,0]}]},{'chunks':[]},{'type':'objectgroup'"
                               ",'objects':[{'x':-5,'y':15}]}"),
    };
    for (size_t i = 0; i < 2; i++) {
        const level *loaded = read_map(maps[i]);
        assert_string_equal(drawing_of(loaded), "#...\n...#\n....\n");
        assert_true(loaded->origin.x == -2 && loaded->origin.y == -1);
        assert_true(loaded->objects[0].position.x == 1.5 && loaded->objects[0].position.y == 2.5);
        assert_true(loaded->objects[0].cell.x == 1 && loaded->objects[0].cell.y == 2);
    }
    assert_drawn(TMX("infinite='1' width='2' height='1'", ""), "..\n");
    assert_drawn(
        TMX("infinite='1'", "<objectgroup name='walls'><object x='-30' width='30' height='10'/></objectgroup>"),
        "###\n");
}

/* The columns of INDEX.tsv that are counts. */
enum {
    NEGATIVE_CHUNKS = 4,
    TILE_LAYERS = 6,
    TILES,
    FLIPPED_TILES,
    OBJECTS,
    FLIPPED_OBJECTS,
    GROUPS,
    TILESETS,
    TEMPLATES,
    COLUMNS
};

static void count_parts(const level *loaded, size_t counts[COLUMNS])
{
    counts[NEGATIVE_CHUNKS] = loaded->origin.x < 0 || loaded->origin.y < 0;
    counts[OBJECTS] = loaded->object_count;
    for (size_t i = 0; i < loaded->object_count; i++)
        counts[FLIPPED_OBJECTS] += loaded->objects[i].is_flipped;
    for (const level_layer *layer = loaded->layers; layer < loaded->layers + loaded->layer_count; layer++) {
        counts[GROUPS] += layer->type == LEVEL_GROUP;
        if (layer->type == LEVEL_TILE_LAYER) {
            counts[TILE_LAYERS]++;
            counts[TILES] += layer->count;
            counts[FLIPPED_TILES] += layer->flipped;
        }
    }
    /* The index counts only the map's own tilesets, which are read before any template. */
    for (size_t i = 0; i < loaded->file_count; i++) {
        counts[TEMPLATES] += loaded->files[i].role == LEVEL_TEMPLATE_FILE;
        counts[TILESETS] += loaded->files[i].role == LEVEL_TILESET_FILE && counts[TEMPLATES] == 0;
    }
}

static void check_indexed_map(char *row)
{
    const char *fields[COLUMNS];
    for (int i = 0; i < COLUMNS; i++)
        assert_non_null(fields[i] = strtok(i ? NULL : row, "\t"));
    char text[512];
    snprintf(text, sizeof text, "tiled/%s", fields[0]);
    level loaded;
    wits_error error;
    if (!level_load(&loaded, data_path(text), NULL, &error))
        fail_msg("%s", error.message);
    snprintf(text, sizeof text, "%dx%d", (int)wits_grid_width(loaded.grid), (int)wits_grid_height(loaded.grid));
    if (strcmp(fields[3], "0") == 0)
        assert_string_equal(text, fields[2]);
    size_t counts[COLUMNS] = {0};
    count_parts(&loaded, counts);
    level_dispose(&loaded);
    for (int i = NEGATIVE_CHUNKS; i < COLUMNS; i = i == NEGATIVE_CHUNKS ? TILE_LAYERS : i + 1)
        if (strcmp(fields[i], "-") != 0 && counts[i] != strtoul(fields[i], NULL, 10))
            fail_msg("%s: column %d is %s, but %zu were read", fields[0], i + 1, fields[i], counts[i]);
}

TEST(maps_that_people_saved_load_with_their_counts)
{
    FILE *index = fopen(data_path("tiled/INDEX.tsv"), "r");
    assert_non_null(index);
    char row[512];
    int rows = 0;
    while (fgets(row, sizeof row, index))
        if (rows++ > 0)
            check_indexed_map(row);
    fclose(index);
    assert_true(rows > 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_tiles_and_flip_bits_are_not_part_of_the_id),
        cmocka_unit_test(a_layer_is_terrain_by_its_name_class_property_or_group),
        cmocka_unit_test(a_tile_is_terrain_by_its_type_class_or_properties),
        cmocka_unit_test(rules_replace_the_guesses_but_not_what_a_tile_says_it_is),
        cmocka_unit_test(a_misspelt_layer_or_terrain_is_refused_with_the_nearest_spelling),
        cmocka_unit_test(shapes_in_a_layer_of_walls_fill_the_cells_whose_middles_they_hold),
        cmocka_unit_test(a_wall_that_is_thinner_than_a_cell_has_no_holes),
        cmocka_unit_test(an_object_with_a_class_is_only_the_terrain_that_it_names),
        cmocka_unit_test(the_offsets_of_nested_groups_add_up),
        cmocka_unit_test(an_infinite_map_starts_at_its_first_chunk_even_below_zero),
        cmocka_unit_test(maps_that_people_saved_load_with_their_counts),
    };
    return cmocka_run_group_tests(tests, NULL, forget_map);
}
