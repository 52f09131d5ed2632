/* WitsInspector. The inspector is a library of its own, loaded on first use, so that a game can ship without it. */
#ifndef _WIN32
#define _POSIX_C_SOURCE 200809L
#endif
#include "binding.h"

#include "godot_bridge.h"

#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>

static gd_function find_entry(gd_call *call, const char *path)
{
    wchar_t wide[4096];
    HMODULE library = MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, 4096) ? LoadLibraryW(wide) : NULL;
    gd_function entry = library ? (gd_function)GetProcAddress(library, "wits_godot_inspector_init") : NULL;
    if (!entry)
        gd_fail(call, WITS_FILE_ERROR, "this game has no inspector: %s: error %lu", path, GetLastError());
    return entry;
}
#else
#include <dlfcn.h>

static gd_function find_entry(gd_call *call, const char *path)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    union {
        void *symbol;
        gd_function function;
    } entry = {library ? dlsym(library, "wits_godot_inspector_init") : NULL};
    if (!entry.symbol)
        gd_fail(call, WITS_FILE_ERROR, "this game has no inspector: %s", dlerror());
    return entry.function;
}
#endif

/* It lies beside this library: in the add-on, or beside an exported game. */
bool gd_load_inspector(gd_call *call)
{
    if (gd_bridge.inspector_open)
        return true;
    gd_text text;
    godot.get_library_path(godot.library, &text);
    variant own = gd_take_string(text);
    variant folder = gd_send(&own, "get_base_dir", NULL, 0, NULL);
    variant other = gd_send(&folder, "path_join", (variant[]){gd_string(GD_INSPECTOR_FILE)}, 1, NULL);
    gd_function entry = find_entry(call, gd_read_file_name(call, &other, "the library's path"));
    gd_drop(&own);
    gd_drop(&folder);
    gd_drop(&other);
    if (entry && !((bool (*)(gd_functions *))entry)(&gd_bridge))
        gd_fail(call, WITS_INVALID, "the inspector's library is from another build of Wits");
    return gd_bridge.inspector_open != NULL;
}

void gd_method_inspector_is_available(gd_call *call)
{
    call->result = gd_boolean(gd_load_inspector(call));
    call->message[0] = '\0';
}

void gd_method_inspector_watch(gd_call *call)
{
    wits_runtime *runtime = gd_read_object(call, gd_argument(call, 0), "runtime", &gd_runtime_class);
    const variant *second = gd_argument(call, 1);
    wits_grid *grid = gd_is_null(second) ? NULL : gd_read_object(call, second, "grid", &gd_grid_class);
    if (!gd_ready(call))
        return;
    wits_inspector_watch(call->self->handle, runtime, grid);
    gd_set_needs(call->self, call->given + 1, call->given_count - 1);
}

/* ---- Its callbacks ---- */

/* A shape is a pen's Dictionary with one more key, "lines" or "polygon". */
static void draw_shape(gd_call *call, const variant *shape, const wits_drawer *drawer)
{
    if (!gd_expect(call, shape, "each shape", GD_DICTIONARY))
        return;
    variant keys = gd_send(shape, "duplicate", NULL, 0, NULL);
    variant polygon = gd_send(shape, "get", (variant[]){gd_string("polygon")}, 1, NULL);
    bool is_polygon = !gd_is_null(&polygon);
    const char *key = is_polygon ? "polygon" : "lines";
    variant list = is_polygon ? polygon : gd_send(shape, "get", (variant[]){gd_string(key)}, 1, NULL);
    gd_put(&keys, key, (variant){0});
    wits_pen pen = gd_read_pen(call, &keys, "each shape");

    size_t count = SIZE_MAX;
    wits_vec3 *points = gd_read_list(call, &list, key, sizeof *points, &count);
    for (size_t i = 0; points && i < count; i++) {
        variant each = gd_at(&list, i);
        points[i] = gd_read_vector(call, &each, "each point");
        gd_drop(&each);
    }
    if (points && call->status == WITS_OK && is_polygon)
        drawer->polygon(drawer->user, &pen, points, count);
    for (size_t i = 1; points && call->status == WITS_OK && !is_polygon && i < count; i += 2)
        drawer->line(drawer->user, &pen, points[i - 1], points[i]);
    gd_drop(&keys);
    gd_drop(&list);
}

void gd_call_inspector_config_draw(void *user, const wits_drawer *drawer)
{
    gd_call call;
    gd_invoke(&call, gd_find_slot(user, "inspector_config.draw"), NULL, 0);
    size_t count = gd_expect(&call, &call.result, "the result", GD_ARRAY) ? gd_size(&call.result) : 0;
    for (size_t i = 0; i < count; i++) {
        variant shape = gd_at(&call.result, i);
        draw_shape(&call, &shape, drawer);
        gd_drop(&shape);
    }
    gd_end(&call);
}

void gd_call_inspector_config_describe(void *user, wits_table *offer)
{
    gd_call call;
    gd_invoke(&call, gd_find_slot(user, "inspector_config.describe"), NULL, 0);
    const wits_table *table = gd_read_table(&call, &call.result, "the result");
    for (size_t i = 0; i < wits_table_count(table) && call.status == WITS_OK; i++)
        if (wits_table_put(offer, wits_table_key(table, i), wits_table_value(table, i)) != WITS_OK)
            gd_fail(&call, WITS_OUT_OF_MEMORY, "out of memory");
    gd_end(&call);
}

const char *gd_call_inspector_config_input(void *user, const wits_input *input)
{
    gd_call call;
    gd_invoke(&call, gd_find_slot(user, "inspector_config.input"), (variant[]){gd_make_input(input)}, 1);
    const char *refusal = gd_is_null(&call.result) ? "" : gd_read_string(&call, &call.result, "the result");
    return gd_unless_empty(wits_to_string(gd_end_with_value(&call, user, wits_string(refusal)), ""));
}
