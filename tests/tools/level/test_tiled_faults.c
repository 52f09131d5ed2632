/* Tiled maps that are refused, and the limits. */
#include "encoded.h"
#include "tiled_maps.h"

#define SMALL(body) TMX("width='3' height='2'", body)
#define OBJECTS(objects) SMALL("<objectgroup>" objects "</objectgroup>")
#define OPEN_MAP "<map width='3' height='2' tilewidth='10' tileheight='10'>"
#define assert_refused(text, message) assert_contains(refusal_of(text), message)

TEST(a_map_that_is_not_orthogonal_is_refused_by_name)
{
    assert_refused("<?xml version='1.0'?>\n" TMX("orientation='isometric'", ""), "a:2: the map is isometric, and only");
    assert_refused(TMX("orientation='staggered'", ""), "a:1: the map is staggered");
    assert_refused(TMJ("'orientation':'hexagonal'", ""), "a:1: the map is hexagonal");
}

static const char *refusal_with(const char *map, const char *other)
{
    return refusal_of_files(FILES("a", map, "b", other), NULL);
}

TEST(a_missing_or_wrong_file_is_named_with_the_line_that_wants_it)
{
    assert_refused(SMALL("<tileset source='art/x.tsx'/>"), "a:2: cannot open the tileset \"art/x.tsx\"");
    assert_refused(
        "{'width':1,'height':1,'tilewidth':1,'tileheight':1,'layers':[],'tilesets':[\n\n{'source':'../x.tsj'}]}",
        "a:3: cannot open the tileset \"../x.tsj\"");
    assert_refused(OBJECTS("\n<object template='x.tx'/>"), "a:3: cannot open the template \"x.tx\"");
    static const char user[] = OBJECTS("<object template='b'/>");
    assert_contains(refusal_with(user, "<template>\n<tileset source='x'/><object/></template>"),
                    "b:2: cannot open the tileset \"x\"");
    assert_contains(refusal_with(user, "<tileset/>"), "b:1: the file is a Tiled tileset, not a template");
    assert_contains(refusal_with(user, "<template/>"), "b:1: the template holds no object");
    assert_contains(refusal_with(user, "<template>\n<object gid='1'/></template>"), "b:2: tile 1 is in none of");
    assert_contains(refusal_with(user, ""), "b:1: the file is empty");
    assert_contains(
        refusal_with(SMALL("<tileset source='b'/><objectgroup><object template='b'/></objectgroup>"), "<tileset/>"),
        "a:2: \"b\" is a Tiled tileset, not a template");
    assert_refused("<tileset name='x'/>", "a:1: the file is a Tiled tileset, not a map");
    assert_refused("{\n 'width': 3}", "a:1: the file is JSON, but not a Tiled map");
    assert_refused("<?xml version='1.0'?>\n<map>", "a:2: the XML is broken: the file ends too soon");
    assert_contains(refusal_of_files(FILES("a.tmx", "<<<<<<< HEAD\n"), NULL), "a.tmx:1: the XML is broken");
    assert_contains(refusal_of_files(FILES("a.TMJ", "version 1\n"), NULL), "a.TMJ:1: the file is neither XML nor JSON");
}

TEST(cycles_are_refused)
{
    assert_refused(SMALL("<tileset source='x/../a'/>"), "a:2: the tileset \"a\" makes a cycle");
    assert_contains(refusal_with(SMALL("<tileset source='b'/>"), "<tileset source='b'/>"),
                    "b:1: the tileset names another, \"b\", but Tiled has no chains or cycles");
    static const char user[] = OBJECTS("<object template='b'/>");
    assert_contains(refusal_with(user, "<template><object template='b'/></template>"),
                    "b:1: the template names another, \"b\"");
    assert_contains(refusal_with(user, "<template><tileset source='b'/><object/></template>"),
                    "b:1: the tileset \"b\" makes a cycle");
}

TEST(xml_entities_are_refused_before_they_expand)
{
    assert_refused("<?xml version='1.0'?>\n<!DOCTYPE map [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;&a;&a;'>]>" SMALL("&b;"),
                   "a:2: the DOCTYPE declares XML entities");
}

TEST(data_that_inflates_past_its_size_is_refused)
{
#define FIVE(how, data)                                                                                                \
    SMALL("<layer width='5' height='1'>\n<data encoding='base64' compression='" how "'>" data "</data></layer>")
    assert_refused(FIVE("zlib", ZLIB), "a:3: the zlib data inflates past its limit of 20 bytes");
    assert_refused(FIVE("gzip", GZIP), "a:3: the gzip data inflates past its limit of 20 bytes");
    assert_refused(FIVE("zstd", ZSTD_BOMB), "a:3: the zstd data inflates past its limit of 20 bytes");
}

TEST(faulty_data_is_refused_with_its_line)
{
    assert_refused(ENCODED_TMX("encoding='csv'", "1,1,1,\n1,1"),
                   "a:3: the data holds 5 tiles, but its width and height call for 6");
    assert_refused(ENCODED_TMX("encoding='csv'", "1,1,1,1,1,1,1"), "a:3: the data holds 7 tiles");
    assert_refused(ENCODED_TMX("encoding='csv'", "\n1,1,1,\n1,-1,1"),
                   "a:5: \"-1\" in the layer's data is not a tile's number");
    assert_refused(ENCODED_TMX("", "\n<tile/>\n<tile gid='4294967296'/>"), "a:5: \"4294967296\" in the layer's data");
    assert_refused(ENCODED_TMX("encoding='base64'", "AAAA\n*AAA"), "a:4: \"*AAA\" in the layer's data is not Base64");
    assert_refused(ENCODED_TMX("encoding='base64'", PLAIN "AA=="), "a:3: the data ends in part of a tile");
    assert_refused(ENCODED_TMX("encoding='base64' compression='zlib'", ZLIB_CUT),
                   "a:3: the zlib data is damaged or cut short");
    assert_refused(ENCODED_TMX("encoding='base64' compression='zstd'", ZLIB), "a:3: the zstd data is damaged");
    assert_refused(ENCODED_TMX("encoding='base64' compression='lzma'", ZLIB), "a:3: unknown compression \"lzma\"");
    assert_refused(ENCODED_TMX("encoding='hex'", ""), "a:3: unknown encoding \"hex\"");
    assert_refused(ENCODED_TMJ("'data':[1,1,1,1,1.5,1]"), "a:2: \"1.5\" in the layer's data");
    assert_refused(ENCODED_TMJ("'data':7"), "a:2: \"data\" must be a list or a string");
    assert_refused(ENCODED_TMJ("'x':0"), "a:2: the layer \"walls\" has no data");
}

TEST(faulty_markup_and_values_are_refused_with_their_line)
{
    assert_refused(SMALL("\n<group></layer>"), "a:3: the XML is broken: mismatched tag");
    assert_refused("{'layers':[\r\r1,]}", "a:3: the JSON is broken");
    assert_refused(TMJ("'width':1", "{'type':'tiles'}"), "a:2: \"tiles\" is not a type of layer");
    assert_refused(TMJ("'width':1", "{'type':'objectgroup','objects':[3]}"), "a:2: each object in \"objects\" must be");
    assert_refused("<map width='1' height='1'/>", "a:1: the map has no \"tilewidth\"");
    assert_refused(OBJECTS("<object x='1,5'/>"),
                   "a:2: \"x\" must be a number from -100000000 to 100000000, not \"1,5\"");
    assert_refused(TMJ("'width':1,'height':1", "{'type':'objectgroup','objects':[{'name':null,'x':null}]}"),
                   "a:2: \"x\" must be a number");
    assert_refused(OBJECTS("<object rotation='nan'/>"), "a:2: \"rotation\" must be a number");
    assert_refused(OBJECTS("<object>\n<polygon points='0,0 1'/></object>"),
                   "a:3: point 2 of the polygon must be two numbers");
    assert_refused(OBJECTS("<object><polyline/></object>"), "a:2: the polyline has no points");
    assert_refused(OBJECTS("<object><properties>\n<property name='hp' type='int' value='ten'/></properties></object>"),
                   "a:3: the property \"hp\" must be a number, not \"ten\"");
    assert_refused(SMALL("<tileset objectalignment='middle'/>"), "a:2: unknown object alignment \"middle\"");
    assert_refused(SMALL("<tileset><tile id='1'/><tile id='1'/></tileset>"), "a:2: the tileset lists tile 1 twice");
}

TEST(absurd_sizes_are_refused_before_anything_is_decoded)
{
    assert_refused(TMX("width='100000' height='100000'", ""), "a:1: 100000 by 100000 cells is over the limit");
    assert_refused(TMX("width='4294967297' height='1'", ""), "a:1: \"width\" must be a whole number from 1 to");
    assert_refused(TMX("width='0' height='1'", ""), "a:1: \"width\" must be a whole number from 1 to");
    assert_refused(SMALL("<layer width='65536' height='65536'><data/></layer>"),
                   "a:2: 65536 by 65536 tiles is over the limit");
    assert_refused(
        TMX("infinite='1'",
            "<layer><data><chunk width='1' height='1'/>\n<chunk x='-5000' width='1' height='1'/></data></layer>"),
        "a:3: this, at tile (-5000, 0), stretches the infinite map to 5001 by 1 cells");
    assert_refused(repeated(OPEN_MAP, "<layer width='2048' height='2048'><data/></layer>\n", 17, "</map>"),
                   "a:17: a level's layers and shapes may cover 67108864 cells");
    assert_refused(repeated("<map width='1' height='1' tilewidth='1' tileheight='1'><objectgroup name='walls'>", "\n",
                            1, "<object><polyline points='0,0 1e8,1e8'/></object></objectgroup></map>"),
                   "a:2: a level's layers and shapes may cover");
}

TEST(only_a_map_past_a_limit_is_refused)
{
    static const char properties[] = OPEN_MAP "<objectgroup><object><properties>";
    static const char property[] = "<property name='p%d'/>";
    static const char end[] = "</properties></object></objectgroup></map>";
    assert_int_equal(read_map(repeated(properties, property, 256, end))->objects[0].property_count, 256);
    assert_refused(repeated(properties, property, 257, end),
                   "a:1: an object, a tile or a layer may have 256 properties");
    assert_int_equal(
        read_map(repeated(OPEN_MAP "<objectgroup>", "<object/>\n", 100000, "</objectgroup></map>"))->object_count,
        100000);
    assert_refused(repeated(OPEN_MAP "<objectgroup>", "<object/>\n", 100001, "</objectgroup></map>"),
                   "a:100001: a level may hold 100000 objects");
    static const char tileset[] = "<tileset source='t%d'/>\n";
    assert_int_equal(
        read_files(FILES("a", repeated(OPEN_MAP, tileset, 1023, "</map>"), "t*", "<tileset/>"), NULL)->file_count,
        1024);
    assert_contains(refusal_of_files(FILES("a", repeated(OPEN_MAP, tileset, 1024, "</map>"), "t*", "<tileset/>"), NULL),
                    "a:1024: a level may be made of 1024 files");
    assert_refused(repeated(OPEN_MAP, "\n<group>", 128, ""), "a:129: elements may be nested 128 deep");
    assert_refused(repeated("", "{'layers':[\n", 129, ""), "a:129: elements may be nested 128 deep");
    assert_int_equal(read_map(repeated(OPEN_MAP "<group", " a%d='=>='", 64, "/></map>"))->layer_count, 1);
    assert_refused(repeated("{'layers':[]", ",'a%d':1", 65, "}"), "a:1: an element may have 64 attributes");
    assert_refused(repeated("<map", " a%d='>'", 65, ""), "a:1: an element may have 64 attributes");
    assert_refused(repeated(OPEN_MAP, "<a/>", 2000000, "</map>"), "a:1: a level's files may hold 2000000 elements");
    assert_refused(repeated("{'layers':[", "{},", 2000000, ""), "a:1: a level's files may hold 2000000 elements");
    assert_refused(repeated("{'layers':[", "0,0,0,0,0,0,0,0,", 1000000, ""),
                   "a:1: a JSON file may hold 8000000 values");
    assert_refused(repeated(OPEN_MAP "<tileset source='", "x", 1024, "'/></map>"),
                   "a:1: the path of a tileset must be under 1024 bytes");
}

TEST(a_small_map_cannot_multiply_a_large_file)
{
#define TEN(text) text text text text text text text text text text
    const char *large = repeated("<template><object name='", TEN("0123456789"), 20000, "'/></template>");
    assert_contains(refusal_with(OBJECTS(TEN(TEN("<object template='b'/>"))), large),
                    "a:2: a level's names, properties and points may come to 128 MiB");
    large = repeated("<tileset/>", TEN("          "), 400000, "");
    assert_contains(
        refusal_of_files(FILES("a", SMALL("<tileset source='t1'/><tileset source='t2'/>"), "t*", large), NULL),
        "a:2: a level's files may come to 64 MiB, and \"t2\" takes them past that");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_that_is_not_orthogonal_is_refused_by_name),
        cmocka_unit_test(a_missing_or_wrong_file_is_named_with_the_line_that_wants_it),
        cmocka_unit_test(cycles_are_refused),
        cmocka_unit_test(xml_entities_are_refused_before_they_expand),
        cmocka_unit_test(data_that_inflates_past_its_size_is_refused),
        cmocka_unit_test(faulty_data_is_refused_with_its_line),
        cmocka_unit_test(faulty_markup_and_values_are_refused_with_their_line),
        cmocka_unit_test(absurd_sizes_are_refused_before_anything_is_decoded),
        cmocka_unit_test(only_a_map_past_a_limit_is_refused),
        cmocka_unit_test(a_small_map_cannot_multiply_a_large_file),
    };
    return cmocka_run_group_tests(tests, NULL, forget_map);
}
