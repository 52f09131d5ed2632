/* Tiled maps: objects, what they inherit, and the files that they come from. */
#include "helpers/folder.h"
#include "tiled_maps.h"

#include <stdio.h>

#define OBJECTS(objects) TMX("width='20' height='20'", "<objectgroup>" objects "</objectgroup>")

static void check_place(const level_object *object, double x, double y, double width, double height)
{
    assert_near(object->position.x, x, 1e-9);
    assert_near(object->position.y, y, 1e-9);
    assert_near(object->width, width, 1e-9);
    assert_near(object->height, height, 1e-9);
}

static void check_property(const level_object *object, const char *name, level_property_type type, const char *text,
                           double number)
{
    const level_property *property = level_find_property(object, name);
    assert_non_null(property);
    assert_int_equal(property->type, type);
    assert_string_equal(property->text, text);
    assert_near(property->number, number, 0);
}

TEST(each_shape_has_its_middle_size_points_and_line)
{
    static const char *const maps[] = {
        OBJECTS("<object id='1' name='Ann' type='guard' x='15' y='25'><point/></object>\n"
                "<object id='2' class='zone' x='10' y='20' width='40' height='20'/>\n"
                "<object id='3' x='10' y='20' width='40' height='20' rotation='90'><ellipse/></object>\n"
                "<object id='4' x='50' y='50'><polygon points='0,0 20,0 -10,40'/></object>\n"
                "<object id='5' x='50' y='50' rotation='-90'><polyline points='0,0 2e1,0'/></object>\n"
                "<object id='6' gid='3221225473' x='10' y='40' width='20' height='30'/>\n"
                "<object id='7' x='-30' width='20' height='10'><text>a &lt;b&gt;\xC2\xA0{</text></object>"),
        TMJ("'width':20,'height':20",
            "{'type':'objectgroup','objects':[{'id':1,'name':'Ann','type':'guard','x':15,'y':25,'point':true},\n"
            "{'id':2,'class':'zone','type':'','x':10,'y':20,'width':40,'height':20,'ellipse':false,'mine':{'a':'\\'{'}}"
            ",\r\n"
            "{'id':3,'x':10,'y':20,'width':40,'height':20,'rotation':90,'ellipse':true},\r"
            "{'id':4,'x':50,'y':50,'polygon':[{'x':0,'y':0},{'x':20,'y':0},{'x':-10,'y':40}]},\n"
            "{'id':5,'x':50,'y':50,'rotation':-90,'polyline':[{'x':0,'y':0},{'x':2e1,'y':0}]},\n"
            "{'id':6,'gid':3221225473,'x':10,'y':40,'width':20,'height':30},\n"
            "{'id':7,'x':-30,'width':20,'height':10,'text':{'text':'a <b>\xC2\xA0{'}}]}"),
    };
    wits_grid_config grid = wits_default_grid_config();
    grid.cell_size = 2;
    for (size_t i = 0; i < 2; i++) {
        const level *loaded = read_files(FILES("a", maps[i]), &(level_options){.grid = &grid});
        const level_object *objects = loaded->objects;
        assert_int_equal(loaded->object_count, 7);
        for (uint32_t k = 0; k < 7; k++) {
            assert_ptr_equal(level_find_object(loaded, k + 1), &objects[k]);
            assert_int_equal(objects[k].shape, LEVEL_POINT + k);
            assert_int_equal(objects[k].line, k + 2);
            assert_int_equal(objects[k].is_flipped, k == 5);
        }
        assert_string_equal(objects[0].name, "Ann");
        assert_string_equal(objects[0].kind, "guard");
        assert_string_equal(objects[1].kind, "zone");
        check_place(&objects[0], 3, 5, 0, 0);
        check_place(&objects[1], 6, 6, 8, 4);
        check_place(&objects[2], 0, 8, 8, 4);
        check_place(&objects[3], 11, 14, 6, 8);
        check_place(&objects[4], 10, 8, 4, 0);
        check_place(&objects[5], 4, 5, 4, 6);
        assert_true(objects[2].facing.x == 0 && objects[2].facing.y == 1);
        assert_true(objects[3].point_count == 3 && objects[3].points[2].x == 8 && objects[3].points[2].y == 18);
        assert_true(objects[4].point_count == 2 && objects[4].points[1].x == 10 && objects[4].points[1].y == 6);
        assert_true(objects[0].cell.x == 1 && objects[0].cell.y == 2 && objects[6].cell.x == -1);
        check_property(&objects[6], "text", LEVEL_TEXT, "a <b>\xC2\xA0{", 0);
    }
}

TEST(a_facing_agrees_with_the_c_library_at_any_rotation)
{
    for (int i = -100; i <= 100; i++) {
        char text[256];
        snprintf(text, sizeof text, OBJECTS("<object rotation='%.2f'/>"), i * 7.25);
        wits_vec3 facing = read_map(text)->objects[0].facing;
        assert_near(facing.x, cos(i * 7.25 * acos(-1) / 180), 1e-14);
        assert_near(facing.y, sin(i * 7.25 * acos(-1) / 180), 1e-14);
    }
}

TEST(a_tile_object_is_anchored_at_its_bottom_unless_its_tileset_says_otherwise)
{
    const level_object *objects =
        read_map("<map width='20' height='20' tilewidth='10' tileheight='20'>"
                 "<tileset firstgid='1' tilewidth='20' tileheight='40'><tile id='1'><image width='60' "
                 "height='20'/></tile></tileset>"
                 "<tileset firstgid='5' objectalignment='center'/><tileset firstgid='6' objectalignment='topright'/>"
                 "<tileset firstgid='7'><tileoffset x='5' y='10'/></tileset><objectgroup>"
                 "<object gid='1' x='100' y='100'/><object gid='1' x='100' y='100' rotation='90'/><object gid='2' "
                 "x='100' y='100'/>"
                 "<object gid='5' x='100' y='100' rotation='33'/><object gid='6' x='100' y='100'/>"
                 "<object gid='7' x='100' y='100' width='20' height='40'/></objectgroup></map>")
            ->objects;
    check_place(&objects[0], 11, 4, 2, 2);
    check_place(&objects[1], 12, 5.5, 2, 2);
    check_place(&objects[2], 13, 4.5, 6, 1);
    check_place(&objects[3], 10, 5, 1, 1);
    check_place(&objects[4], 9.5, 5.5, 1, 1);
    check_place(&objects[5], 12, 5, 2, 2);
}

TEST(properties_keep_their_types_and_members_are_flattened)
{
    static const char *const maps[] = {
        OBJECTS(
            "<object><properties><property name='say'>one\ntwo</property><property name='clips' type='int' value='-3'/>"
            "<property name='speed' type='float' value='0.1'/><property name='armed' type='bool' value='true'/>"
            "<property name='tint' type='color' value='#ff102030'/><property name='route' type='object' value='12'/>"
            "<property name='eyes' type='class'><properties><property name='range' type='int' value='9'/>"
            "<property name='night' type='class'><properties><property name='on' type='bool' "
            "value='false'/></properties></property>"
            "</properties></property><property name='keys' type='list'><item value='red'/><item type='int' "
            "value='4'/></property>"
            "</properties></object>"),
        TMJ("'width':20,'height':20",
            "{'type':'objectgroup','objects':[{'properties':[{'name':'say','type':'string','value':'one\\ntwo'},"
            "{'name':'clips','type':'int','value':-3},{'name':'speed','type':'float','value':0.1},{'name':'armed','"
            "type':'bool','value':true},"
            "{'name':'tint','type':'color','value':'#ff102030'},{'name':'route','type':'object','value':12},"
            "{'name':'eyes','type':'class','value':{'range':9,'night':{'on':false}}},"
            "{'name':'keys','type':'list','value':[{'type':'string','value':'red'},{'type':'int','value':4}]}]}]}"),
    };
    for (size_t i = 0; i < 2; i++) {
        const level_object *object = read_map(maps[i])->objects;
        assert_int_equal(object->property_count, 10);
        check_property(object, "say", LEVEL_TEXT, "one\ntwo", 0);
        check_property(object, "clips", LEVEL_NUMBER, "-3", -3);
        check_property(object, "speed", LEVEL_NUMBER, "0.1", 0.1);
        check_property(object, "armed", LEVEL_BOOLEAN, "true", 1);
        check_property(object, "tint", LEVEL_TEXT, "#ff102030", 0);
        check_property(object, "route", LEVEL_REFERENCE, "12", 12);
        check_property(object, "eyes.range", LEVEL_NUMBER, "9", 9);
        check_property(object, "eyes.night.on", LEVEL_BOOLEAN, "false", 0);
        check_property(object, "keys.1", LEVEL_TEXT, "red", 0);
        check_property(object, "keys.2", LEVEL_NUMBER, "4", 4);
    }
}

/* The template numbers the tile 21 and the map numbers it 1. */
TEST(groups_templates_and_external_tilesets_nest)
{
    const level *loaded = read_files(
        FILES("game/maps/a.tmx",
              "<map width='20' height='20' tilewidth='10' tileheight='10'><tileset firstgid='1' "
              "source='../art/cast.tsj'/>\n"
              "<group offsetx='10'><group offsety='20'><objectgroup>\n"
              "<object template='kit/sentry.tx' x='10' y='10'><properties><property name='a' "
              "value='object'/></properties></object>\n"
              "<object template='.\\kit\\sentry.tx' name='Bo' type='sniper' width='40' rotation='0'/>\n"
              "<object template='kit/sentry.tx' gid='2'/><object gid='1'/><object template='kit/beat.tj' x='10'/>"
              "</objectgroup></group></group></map>",
              "game/maps/kit/sentry.tx",
              "<template><tileset firstgid='21' source='../../art/cast.tsj'/>"
              "<object name='Al' gid='21' width='20' height='20' rotation='180'><properties><property name='a' "
              "value='template'/>"
              "<property name='b' value='template'/></properties></object></template>",
              "game/maps/kit/beat.tj",
              "{'type':'template','object':{'class':'route','polyline':[{'x':0,'y':0},{'x':30,'y':0}]}}",
              "game/art/cast.tsj",
              "{'type':'tileset','tiles':[{'id':1,'class':'rat'},{'id':0,'type':'guard','properties':["
              "{'name':'a','value':'tile'},{'name':'b','value':'tile'},{'name':'c','value':'tile'}]}]}"),
        NULL);
    const level_object *objects = loaded->objects;
    static const char *const kinds[] = {"guard", "sniper", "rat", "guard", "route"};
    static const char *const names[] = {"Al", "Bo", "Al", "", ""};
    for (size_t i = 0; i < 5; i++) {
        assert_string_equal(objects[i].kind, kinds[i]);
        assert_string_equal(objects[i].name, names[i]);
    }
    check_place(&objects[0], 1, 4, 2, 2);
    check_place(&objects[1], 3, 1, 4, 2);
    assert_int_equal(objects[0].line, 3);
    assert_int_equal(objects[0].property_count, 3);
    check_property(&objects[0], "a", LEVEL_TEXT, "object", 0);
    check_property(&objects[0], "b", LEVEL_TEXT, "template", 0);
    check_property(&objects[0], "c", LEVEL_TEXT, "tile", 0);
    assert_true(objects[4].point_count == 2 && objects[4].points[1].x == 5 && objects[4].points[1].y == 2);
    static const char *const paths[] = {"game/maps/a.tmx", "game/art/cast.tsj", "game/maps/kit/sentry.tx",
                                        "game/maps/kit/beat.tj"};
    assert_int_equal(loaded->file_count, 4);
    for (size_t i = 0; i < 4; i++)
        assert_string_equal(loaded->files[i].path, paths[i]);
}

TEST(a_map_reads_the_same_however_it_was_saved)
{
#define NAMED(name) OBJECTS("<object name='" name "'/>")
    assert_string_equal(read_map("\xEF\xBB\xBF<?xml version='1.0'?>\r\n" NAMED("Zo\xC3\xAB"))->objects[0].name,
                        "Zo\xC3\xAB");
    assert_string_equal(read_map("<?xml version='1.0' encoding='ISO-8859-1'?>" NAMED("Zo\xEB"))->objects[0].name,
                        "Zo\xC3\xAB");
    assert_int_equal(
        read_map("\n\n<?xml version='1.0'?>\n<!DOCTYPE map SYSTEM 'map.dtd'>\n" NAMED("") "\x1A")->objects[0].line, 6);
    assert_int_equal(read_map("\xEF\xBB\xBF" TMJ("'width':3,'height':3", ""))->format, LEVEL_TILED_JSON);
    static const char narrow[] = "<?xml version='1.0' encoding='UTF-16'?>" NAMED("Zo\xEB");
    char wide[2 * sizeof narrow] = "\xFF\xFE";
    for (size_t i = 0; narrow[i]; i++)
        wide[2 + 2 * i] = narrow[i];
    level loaded;
    assert_true(level_parse(&loaded, "a", wide, sizeof wide, NULL, NULL));
    assert_string_equal(loaded.objects[0].name, "Zo\xC3\xAB");
    level_dispose(&loaded);
    assert_int_equal(read_map("<..>\n{..}\n")->format, LEVEL_ASCII);
}

static void note_opening(void *user, const char *path)
{
    char *names = user;
    snprintf(names + strlen(names), 256 - strlen(names), "%s;", strrchr(path, '/') + 1);
}

TEST(files_are_found_beside_the_map_and_a_watcher_hears_of_the_missing_one)
{
    scratch_folder folder;
    folder_create(&folder);
    folder_write(&folder, "my maps/a.tmx", TMX("width='1' height='1'", "<tileset firstgid='9' source='../b c.tsx'/>"));
    char names[256] = "";
    const level_options options = {.user = names, .opening = note_opening};
    level loaded;
    wits_error error;
    assert_false(level_load_with(&loaded, folder_path(&folder, "my maps/a.tmx"), &options, &error));
    assert_int_equal(error.status, WITS_FILE_ERROR);
    assert_contains(error.message, "a.tmx:2: cannot open the tileset \"");
    assert_string_equal(names, "a.tmx;b c.tsx;");
    folder_write(&folder, "b c.tsx", "<tileset/>");
    assert_true(level_load(&loaded, folder_path(&folder, "my maps/a.tmx"), NULL, &error));
    assert_int_equal(loaded.file_count, 2);
    level_dispose(&loaded);
    folder_write(&folder, "d.tmx", TMX("width='1' height='1'", "<tileset source='my maps'/>"));
    assert_false(level_load(&loaded, folder_path(&folder, "d.tmx"), NULL, &error));
    assert_contains(error.message, "my maps\": it is not an ordinary file");
    folder_delete(&folder);
}

TEST(a_list_or_a_class_replaces_the_templates_whole)
{
    const level *loaded = read_files(
        FILES("a.tmx",
              OBJECTS(
                  "<object template='t.tx'><properties><property name='loot' type='list'><item value='gem'/></property>"
                  "<property name='ears' type='class'><properties><property name='left' value='deaf'/></properties>"
                  "</property><property name='posts' type='list'/></properties></object><object template='t.tx'/>"),
              "t.tx",
              "<template><object><properties><property name='loot' type='list'><item value='coin'/><item value='map'/>"
              "</property><property name='ears' type='class'><properties><property name='right' value='keen'/>"
              "</properties></property><property name='posts' type='list'><item value='gate'/></property>"
              "<property name='ears.note' value='no member'/></properties></object></template>"),
        NULL);
    assert_int_equal(loaded->objects[0].property_count, 3);
    check_property(&loaded->objects[0], "loot.1", LEVEL_TEXT, "gem", 0);
    check_property(&loaded->objects[0], "ears.left", LEVEL_TEXT, "deaf", 0);
    check_property(&loaded->objects[0], "ears.note", LEVEL_TEXT, "no member", 0);
    assert_int_equal(loaded->objects[1].property_count, 5);
}

TEST(a_capsule_paints_the_cells_within_its_radius_of_its_spine)
{
    static const char *const maps[] = {
        OBJECTS("<object type='wall' x='20' y='30' width='160' height='80'><capsule/></object>"),
        TMJ("'width':20,'height':20", "{'type':'objectgroup','objects':[{'type':'wall','x':180,'y':30,'width':80,"
                                      "'height':160,'rotation':90,'capsule':true}]}"),
    };
    for (size_t i = 0; i < 2; i++) {
        const level *loaded = read_map(maps[i]);
        assert_string_equal(level_shape_name(loaded->objects[0].shape), "capsule");
        for (int y = 0; y < 20; y++)
            for (int x = 0; x < 20; x++)
                assert_int_equal(wits_grid_terrain(loaded->grid, wits_cell_of(x, y)) == WITS_TERRAIN_WALL,
                                 hypot(fmax(fabs(x + 0.5 - 10) - 4, 0), y + 0.5 - 7) < 4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_has_its_middle_size_points_and_line),
        cmocka_unit_test(a_facing_agrees_with_the_c_library_at_any_rotation),
        cmocka_unit_test(a_tile_object_is_anchored_at_its_bottom_unless_its_tileset_says_otherwise),
        cmocka_unit_test(properties_keep_their_types_and_members_are_flattened),
        cmocka_unit_test(groups_templates_and_external_tilesets_nest),
        cmocka_unit_test(a_map_reads_the_same_however_it_was_saved),
        cmocka_unit_test(files_are_found_beside_the_map_and_a_watcher_hears_of_the_missing_one),
        cmocka_unit_test(a_list_or_a_class_replaces_the_templates_whole),
        cmocka_unit_test(a_capsule_paints_the_cells_within_its_radius_of_its_spine),
    };
    return cmocka_run_group_tests(tests, NULL, forget_map);
}
