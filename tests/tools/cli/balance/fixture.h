/* What the tests of many seeds share: a scratch folder, and texts that last as long as it does. */
#ifndef WITS_TESTS_BALANCE_FIXTURE_H
#define WITS_TESTS_BALANCE_FIXTURE_H

#include "helpers/folder.h"
#include "helpers/testing.h"
#include "tools/cli/console.h"

#include <jansson.h>
#include <stdlib.h>

#define DUNGEON "examples/dungeon"

static scratch_folder folder;
static json_t *kept;

static inline int set_up(void **state)
{
    (void)state;
    folder_create(&folder);
    kept = json_array();
    return 0;
}

static inline int tear_down(void **state)
{
    (void)state;
    folder_delete(&folder);
    json_decref(kept);
    return 0;
}

static inline json_t *keep_json(json_t *json)
{
    assert_int_equal(json_array_append_new(kept, json), 0);
    return json;
}

static inline const char *keep(const char *text)
{
    return json_string_value(keep_json(json_string_nocheck(text)));
}

#define TEXT(...) json_string_value(keep_json(json_sprintf(__VA_ARGS__)))

static inline const char *path_of(const char *name)
{
    return keep(folder_path(&folder, name));
}

static inline const char *written(const char *name, const char *content)
{
    folder_write(&folder, name, content);
    return path_of(name);
}

static inline const char *content_of(const char *path)
{
    char *text = console_read_file(path);
    const char *copy = keep(text);
    free(text);
    return copy;
}

/* The output of a command that has to succeed. */
static inline const char *output_of(printed result)
{
    if (result.status != 0)
        fail_msg("status %d: %s", result.status, result.err);
    return keep(result.out);
}

static inline void assert_fails(printed result, int status, const char *message)
{
    assert_contains(result.err, message);
    assert_int_equal(result.status, status);
}

#endif
