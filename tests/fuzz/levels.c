/* Levels of every format. An input is a level, then after each form feed another file, which is called by its place:
 * "1", "2". No file on the disk is read. */
#include "fuzz/harness.h"
#include "level/level.h"
#include "tools/level/encoded.h"
#include "tools/level/tiled_maps.h"

#include <stdlib.h>

typedef struct fuzz_input {
    const uint8_t *bytes;
    size_t length;
} fuzz_input;

static const void *read_part(void *user, const char *path, size_t *length)
{
    fuzz_input rest = *(const fuzz_input *)user;
    for (int place = '0'; place <= '9'; place++) {
        const uint8_t *end = rest.length ? memchr(rest.bytes, '\f', rest.length) : NULL;
        *length = end ? (size_t)(end - rest.bytes) : rest.length;
        if (path[0] == place)
            return rest.bytes;
        if (!end)
            break;
        rest = (fuzz_input){end + 1, rest.length - *length - 1};
    }
    return NULL;
}

static bool is_sound(const level_object *object)
{
    double sum = object->position.x + object->position.y + object->width + object->height;
    for (size_t i = 0; i < object->point_count; i++)
        sum += object->points[i].x + object->points[i].y;
    for (size_t i = 0; i < object->property_count; i++)
        if (level_find_property(object, object->properties[i].name) != &object->properties[i])
            return false;
    return isfinite(sum) && object->line > 0 && fabs(hypot(object->facing.x, object->facing.y) - 1) < 1e-9;
}

static bool try_level(const uint8_t *bytes, size_t length)
{
    fuzz_input input = {bytes, length};
    const level_layer_rule rule = {"walls", WITS_TERRAIN_PIT};
    const level_options options = {.layers = &rule, .layer_count = length % 4 == 0, .user = &input, .read = read_part};
    level loaded;
    wits_error error = {0};
    read_part(&input, "0", &length);
    bool is_taken = level_parse_with(&loaded, "0", bytes, length, &options, &error);
    assert_true(is_taken || (error.message[0] && !loaded.grid));
    for (size_t i = 0; i < loaded.object_count; i++)
        assert_true(is_sound(&loaded.objects[i]));
    level_dispose(&loaded);
    return is_taken;
}

/* In these ' stands for ". */
static const char *const seeds[] = {
    "#######\n#..a.+#\n#.b...#\n#######\n",
    "type octile\nheight 2\nwidth 4\nmap\n.@T.\n.SWG\n",
    ENCODED_TMX("encoding='csv'", "1,0,2147483649,\n0,2,0"),
    ENCODED_TMX("", "<tile gid='1'/><tile/><tile/><tile gid='2'/><tile/><tile/>"),
    ENCODED_TMX("encoding='base64'", PLAIN),
    ENCODED_TMX("encoding='base64' compression='zlib'", ZLIB),
    ENCODED_TMX("encoding='base64' compression='gzip'", GZIP),
    ENCODED_TMX("encoding='base64' compression='zstd'", ZSTD),
    ENCODED_TMJ("'data':[1,0,2147483649,0,2,0]"),
    ENCODED_TMJ("'encoding':'base64','compression':'zlib','data':'" ZLIB "'"),
    TMX("width='2' height='2' infinite='1' orientation='orthogonal'",
        "<group offsetx='10'><layer name='walls'><data encoding='csv'><chunk x='-2' y='-2' width='2' height='2'>1,0,0,1"
        "</chunk></data></layer></group>"),
    TMJ("'width':2,'height':2,'infinite':true",
        "{'type':'group','offsety':10,'layers':[{'type':'tilelayer','name':'walls','chunks':[{'x':-2,'y':0,'width':2,"
        "'height':1,'data':[1,0]}]}]}"),
    "<map width='9' height='9' tilewidth='10' tileheight='10'><tileset firstgid='1' source='1'/><objectgroup>"
    "<object id='1' name='Ann' type='guard' x='15' y='25'><point/><properties><property name='facing' value='north'/>"
    "<property name='post' type='object' value='2'/><property name='kit' type='class'><properties>"
    "<property name='clips' type='int' value='3'/></properties></property></properties></object>"
    "<object id='2' class='wall' x='10' y='20' width='40' height='20' rotation='90'><ellipse/></object>"
    "<object id='3' class='wall' x='50' y='50'><polygon points='0,0 20,0 -10,30'/></object>"
    "<object id='4' class='wall' x='50' y='10'><polyline points='0,0 2e1,0'/></object>"
    "<object id='5' gid='3221225473' x='10' y='40' width='20' height='30'/>"
    "<object id='6' template='2' x='30' y='30'/></objectgroup></map>"
    "\f<tileset name='a' tilewidth='10' tileheight='10' objectalignment='center'><tile id='0' type='wall'><properties>"
    "<property name='lit' type='bool' value='true'/></properties></tile></tileset>"
    "\f<template><tileset firstgid='1' source='1'/><object gid='1' width='10' height='10'/></template>",
    "{'width':9,'height':9,'tilewidth':10,'tileheight':10,'tilesets':[{'firstgid':1,'source':'1'}],'layers':["
    "{'type':'objectgroup','objects':[{'id':1,'name':'Ann','type':'guard','x':15,'y':25,'point':true,'properties':["
    "{'name':'speed','type':'float','value':1.5},{'name':'kit','type':'class','value':{'clips':3}}]},"
    "{'id':2,'class':'wall','x':50,'y':50,'rotation':30,'polygon':[{'x':0,'y':0},{'x':20,'y':0},{'x':-10,'y':20}]},"
    "{'id':3,'gid':1,'x':10,'y':40,'width':20,'height':30},{'id':4,'template':'2','x':30,'y':30}]}]}"
    "\f{'type':'tileset','tilewidth':10,'tileheight':10,'tiles':[{'id':0,'type':'wall'}]}"
    "\f{'type':'template','object':{'name':'lamp','width':10,'height':10,'ellipse':true}}",
};

static void sow_levels(take_seed_fn take, void *user)
{
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++) {
        char text[2048];
        size_t length = strlen(seeds[i]);
        assert_true(length < sizeof text);
        for (size_t at = 0; at < length; at++)
            text[at] = (char)(seeds[i][at] == '\'' ? '"' : seeds[i][at]);
        if (length % 4 == 0) /* which would ask for a layer that it may lack */
            text[length++] = '\n';
        take(user, (const uint8_t *)text, length);
    }
}

const harness level_harness = {"levels", try_level, sow_levels, NULL};
