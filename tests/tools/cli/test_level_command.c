/* `wits level` on a Tiled map. */
#include "helpers/folder.h"
#include "helpers/testing.h"
#include "tools/cli/console.h"

#include <jansson.h>

static const char map[] =
    "<map infinite='1' tilewidth='10' tileheight='10'><tileset firstgid='1' source='t.tsx'/>\n"
    "<layer name='stone'><data encoding='csv'><chunk x='-2' width='3' height='1'>1,0,0</chunk></data></layer>\n"
    "<group name='cast'><objectgroup name='red'><object id='4' name='A&#10;&quot;l' type='guard' x='5' y='5' "
    "rotation='90'>"
    "<properties><property name='route' type='object' value='5'/></properties><point/></object>\n"
    "<object id='5' x='-5' y='5'><polyline points='0,0 10,0'/></object></objectgroup></group></map>";

TEST(level_shows_a_tiled_map_as_text_and_as_json)
{
    scratch_folder folder;
    folder_create(&folder);
    folder_write(&folder, "t.tsx", "<tileset/>");
    folder_write(&folder, "a.tmx", map);
    const char *path = folder_path(&folder, "a.tmx");
    assert_contains(WITS("level", path).out, "nothing is a wall");
    const char *text = WITS("level", path, "--walls", "stone").out;
    assert_contains(text, "\"stone\": tiles (1), read as wall\n");
    assert_contains(text, "point \"A \"l\" of kind \"guard\" in cell (2, 0), line 3\n");
    assert_contains(text, "\n#..\n");
    printed misspelt = WITS("level", path, "--walls", "stnoe");
    assert_int_equal(misspelt.status, 1);
    assert_contains(misspelt.err, "(did you mean \"stone\"?)");

    json_t *described = json_loads(WITS("level", path, "--json").out, 0, NULL);
    const char *role = "";
    const char *name = "";
    int origin = 0;
    int route = 0;
    double facing = 0;
    double end = 0;
    assert_int_equal(json_unpack(described, "{s{si} s[{} {ss} !] s[{ss s{sf} s{s{si}}} {s[{} {sf} !]} !]}", "origin",
                                 "x", &origin, "files", "role", &role, "objects", "name", &name, "facing", "y", &facing,
                                 "properties", "route", "object", &route, "points", "x", &end),
                     0);
    assert_string_equal(role, "tileset");
    assert_string_equal(name, "A\n\"l");
    assert_true(origin == -2 && route == 5 && facing == 1 && end == 2.5);
    json_decref(described);
    folder_delete(&folder);
}

TEST(level_reads_a_scenarios_map_by_the_scenarios_layers)
{
    assert_contains(WITS("level", "examples/museum/museum.tmx").out, "\n..........................\n");
    assert_contains(WITS("level", "examples/museum").out, "\n##########################\n");
    assert_int_equal(WITS("level", "examples/museum", "--walls", "Building").status, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(level_shows_a_tiled_map_as_text_and_as_json),
        cmocka_unit_test(level_reads_a_scenarios_map_by_the_scenarios_layers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
