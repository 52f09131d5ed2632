/* The catalogue: digests of definitions, and what differs between two loads. */
#include "script/catalogue.h"

#include "script/bindings/markers.h"
#include "support/sort.h"

enum {
    /* Tables and functions are followed this far. A digest depends only on the value and on how far there is to go, so
     * it is the same in whatever order a table's keys come, and a cycle needs no care. */
    REACH = 8
};

static uint64_t digest(const cataloguer *lister, int index, int reach);

static uint64_t digest_of_top(const cataloguer *lister, int reach)
{
    uint64_t hash = digest(lister, lua_gettop(lister->lua), reach);
    lua_pop(lister->lua, 1);
    return hash;
}

static uint64_t digest_table(const cataloguer *lister, int index, int reach)
{
    uint64_t sum = 0;
    for (lua_pushnil(lister->lua); lua_next(lister->lua, index);) {
        uint64_t value = digest_of_top(lister, reach);
        sum += hash_combine(digest(lister, lua_gettop(lister->lua), 0), value);
    }
    return sum;
}

/* By its text and not its code, which holds line numbers: a function that has only moved has not changed. Zero for a
 * function that has no text. */
static uint64_t digest_text(const cataloguer *lister, int index)
{
    lua_State *lua = lister->lua;
    lua_Debug about;
    lua_pushvalue(lua, index);
    lua_getinfo(lua, ">S", &about);
    const script_file *file = wits_sandbox_file_of(lua, &about);
    if (!file)
        return 0;
    const char *first =
        wits_locate_line(&lister->in->lines, &lister->in->scratch, file->text, (uint32_t)about.linedefined);
    const char *end =
        wits_locate_line(&lister->in->lines, &lister->in->scratch, file->text, (uint32_t)about.lastlinedefined + 1);
    if (!first || !end)
        return (uint64_t)luaL_error(lua, "out of memory");
    return hash_bytes(first, (size_t)(end - first));
}

static uint64_t digest_object(const cataloguer *lister, int index, int reach);

static uint64_t digest_function(const cataloguer *lister, int index, int reach)
{
    uint64_t hash = digest_object(lister, index, 0);
    for (int upvalue = 1; !lua_iscfunction(lister->lua, index) && lua_getupvalue(lister->lua, index, upvalue);
         upvalue++)
        hash = hash_combine(hash, digest_of_top(lister, reach));
    return hash;
}

/* A reach of zero is for a function's own text. The declarations keep each object alive, and so its address. */
static uint64_t digest_object(const cataloguer *lister, int index, int reach)
{
    uint64_t key = (uint64_t)(uintptr_t)lua_topointer(lister->lua, index) * (REACH + 1) + (uint64_t)reach;
    uint64_t hash = wits_map_get(&lister->in->digests, key);
    if (hash)
        return hash;
    if (reach == 0)
        hash = digest_text(lister, index);
    else if (lua_istable(lister->lua, index))
        hash = digest_table(lister, index, reach - 1);
    else
        hash = digest_function(lister, index, reach - 1);
    hash += !hash;
    if (!wits_map_put(lister->in->scratch.memory, &lister->in->digests, key, hash))
        luaL_error(lister->lua, "out of memory");
    return hash;
}

static uint64_t digest(const cataloguer *lister, int index, int reach)
{
    lua_State *lua = lister->lua;
    int type = lua_type(lua, index);
    const marker_userdata *marker = type == LUA_TUSERDATA ? wits_bind_to_userdata(lua, index, USERDATA_MARKER) : NULL;
    bool is_object = type == LUA_TTABLE || type == LUA_TFUNCTION;
    if (marker || is_object)
        luaL_checkstack(lua, 8, NULL);
    wits_value plain;
    if (marker) {
        uint64_t hash = hash_bytes(marker->name, strlen(marker->name));
        for (int i = 1; reach > 0 && i <= marker->argument_count; i++) {
            lua_getiuservalue(lua, index, i);
            hash = hash_combine(hash, digest_of_top(lister, reach - 1));
        }
        return hash;
    }
    if (is_object)
        return reach > 0 ? digest_object(lister, index, reach) : 0;
    return wits_bind_to_value(lua, index, &plain) ? wits_value_hash(plain) : 0;
}

static void add_entry(const cataloguer *lister, const char *kind, const char *name, source_line where, uint64_t hash)
{
    catalogue_entry entry = {kind,
                             symbol_name(lister->in->names, wits_symbols_intern(lister->in->names, name)),
                             symbol_name(lister->in->names, where.file),
                             where.line,
                             lister->made->entries.count,
                             hash};
    if (!entry.name || !array_push(lister->in->names->characters.memory, &lister->made->entries, entry))
        luaL_error(lister->lua, "out of memory");
}

void wits_catalogue_note(const cataloguer *lister, declaration *declared)
{
    lua_State *lua = lister->lua;
    if (declared->name) {
        declared->digest = digest(lister, lua_gettop(lua), REACH);
        return;
    }
    const char *kind = strcmp(declared->kind, "facts") == 0 ? "fact" : declared->kind;
    luaL_checkstack(lua, 2, NULL);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
        if (lua_type(lua, -2) == LUA_TSTRING)
            add_entry(lister, kind, lua_tostring(lua, -2), declared->where, digest(lister, lua_gettop(lua), REACH));
}

void wits_catalogue_add(const cataloguer *lister, const declarations *kind)
{
    for (const declaration *at = kind->items; at != END_OF(kind->items, kind->count); at++)
        if (at->name)
            add_entry(lister, at->kind, at->name, at->where, at->digest);
}

static int compare_names(const catalogue_entry *a, const catalogue_entry *b)
{
    int order = strcmp(a->kind, b->kind);
    return order ? order : strcmp(a->name, b->name);
}

/* One fact may be declared in several files. */
static int compare_entries(const void *first, const void *second)
{
    const catalogue_entry *a = first;
    const catalogue_entry *b = second;
    int order = compare_names(a, b);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

void wits_catalogue_end(const cataloguer *lister)
{
    catalogue_entry *entries = lister->made->entries.items;
    uint32_t kept = 0;
    wits_sort(entries, lister->made->entries.count, sizeof *entries, compare_entries);
    for (uint32_t i = 0; i < lister->made->entries.count; i++) {
        if (kept > 0 && compare_names(&entries[kept - 1], &entries[i]) == 0)
            entries[kept - 1].digest += entries[i].digest;
        else
            entries[kept++] = entries[i];
    }
    lister->made->entries.count = kept;
}

void wits_catalogue_add_sheets(catalogue *made, reader *in)
{
    for (catalogue_entry *at = made->entries.items; at != END_OF(made->entries.items, made->entries.count); at++) {
        if (strcmp(at->kind, "barks") != 0 && strcmp(at->kind, "language") != 0)
            continue;
        const declarations *kind = wits_read_kind(in, at->kind);
        at->digest += kind->items[wits_read_lookup(kind, at->name)].sheet_digest;
    }
}

static void list_entry(wits_table *out, const char *list, const catalogue_entry *entry)
{
    wits_table *row = wits_table_add_table((wits_table *)wits_to_table(wits_table_get(out, list)), NULL);
    wits_table_add(row, "kind", wits_string(entry->kind));
    wits_table_add(row, "name", wits_string(entry->name));
    wits_table_add(row, "file", wits_string(entry->file));
    wits_table_add(row, "line", wits_integer(entry->line));
}

void wits_catalogue_compare(const catalogue *old, const catalogue *fresh, wits_table *out)
{
    wits_table_add_table(out, "added");
    wits_table_add_table(out, "removed");
    wits_table_add_table(out, "changed");
    for (uint32_t i = 0, j = 0; i < old->entries.count || j < fresh->entries.count;) {
        int order = i == old->entries.count ? 1 : -1;
        if (i < old->entries.count && j < fresh->entries.count)
            order = compare_names(&old->entries.items[i], &fresh->entries.items[j]);
        if (order < 0)
            list_entry(out, "removed", &old->entries.items[i]);
        else if (order > 0)
            list_entry(out, "added", &fresh->entries.items[j]);
        else if (old->entries.items[i].digest != fresh->entries.items[j].digest)
            list_entry(out, "changed", &fresh->entries.items[j]);
        i += order <= 0;
        j += order >= 0;
    }
}
