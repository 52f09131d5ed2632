/* A libFuzzer harness for every level format. An input is a level, then after each form feed another file, which is
 * called by its place: "1", "2". No file on the disk is read. docs/levels.md says how to run it. */
#include "level/level.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    fuzz_input input = {bytes, length};
    const level_layer_rule rule = {"walls", WITS_TERRAIN_PIT};
    const level_options options = {.layers = &rule, .layer_count = length % 4 == 0, .user = &input, .read = read_part};
    level loaded;
    wits_error error = {0};
    read_part(&input, "0", &length);
    if (!level_parse_with(&loaded, "0", bytes, length, &options, &error) && (!error.message[0] || loaded.grid))
        abort();
    for (size_t i = 0; i < loaded.object_count; i++)
        if (!is_sound(&loaded.objects[i]))
            abort();
    level_dispose(&loaded);
    return 0;
}
