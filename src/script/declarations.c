/* Declaring: `wits.KIND "name" { ... }` as the files run, and turning what was declared into trees for the reader. */
#include "script/declarations.h"

#include "script/definitions/definitions.h"
#include "script/inheritance.h"
#include "support/sort.h"

#define DECLARED "wits.declared"

enum {
    MAX_NAME = 255
};

/* The registry's list DECLARED holds one of these for each declaration; its user values are its name and its table. */
typedef struct pending {
    const char *kind; /* from one of the lists below, so its address identifies it */
    const script_file *file;
    uint32_t line;
    uint32_t order;
    const char *name; /* Lua's own string; NULL for a nameless kind */
    bool is_patch;    /* it extends its own name */
} pending;

static const char *const *const kind_lists[] = {wits_agent_kinds, wits_perception_kinds, wits_place_kinds,
                                                wits_bark_kinds,  wits_squad_kinds,      wits_director_kinds};

/* These are declared as `wits.KIND { name = ... }`. */
static const char *const nameless_kinds[] = {"facts", "tuning"};

/* Pushes the new entry. The name, if there is one, is argument 1. */
static pending *add_pending(lua_State *lua, const char *kind, const char *name)
{
    if (bindings_of(lua)->rules)
        luaL_error(lua, "wits.%s can only be used while the scripts load, not from a callback", kind);
    pending *added = lua_newuserdatauv(lua, sizeof *added, 2);
    *added = (pending){.kind = kind, .name = name};
    if (!wits_sandbox_caller(lua, &added->file, &added->line))
        luaL_error(lua, "wits.%s has to be called from a script", kind);
    lua_pushvalue(lua, 1);
    lua_setiuservalue(lua, -2, 1);
    lua_getfield(lua, LUA_REGISTRYINDEX, DECLARED);
    added->order = (uint32_t)lua_rawlen(lua, -1) + 1;
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, -2, added->order);
    lua_pop(lua, 1);
    return added;
}

static void set_body(lua_State *lua, int entry, int body)
{
    const pending *declared = lua_touserdata(lua, entry);
    if (!lua_istable(lua, body))
        luaL_error(lua, "wits.%s needs a table, not %s", declared->kind, wits_bind_type_name(lua, body));
    if (lua_getiuservalue(lua, entry, 2) != LUA_TNIL)
        luaL_error(lua, "%s \"%s\" already has its table", declared->kind, declared->name);
    lua_pushvalue(lua, body);
    lua_setiuservalue(lua, entry, 2);
}

static int take_body(lua_State *lua)
{
    lua_settop(lua, 1);
    set_body(lua, lua_upvalueindex(1), 1);
    return 0;
}

static int declare(lua_State *lua)
{
    const char *kind = lua_touserdata(lua, lua_upvalueindex(1));
    size_t length = 0;
    const char *name = lua_type(lua, 1) == LUA_TSTRING ? lua_tolstring(lua, 1, &length) : NULL;
    if (!name)
        return luaL_error(lua, "wits.%s needs a name first, as in wits.%s \"name\" { ... }", kind, kind);
    if (length == 0 || length > MAX_NAME || strcspn(name, "\r\n") != length)
        return luaL_error(lua, "the name of a wits.%s is one line of 1 to %d bytes", kind, (int)MAX_NAME);
    lua_settop(lua, 2);
    add_pending(lua, kind, name);
    if (!lua_isnil(lua, 2)) {
        set_body(lua, 3, 2);
        return 0;
    }
    lua_pushcclosure(lua, take_body, 1);
    return 1;
}

static int declare_entries(lua_State *lua)
{
    lua_settop(lua, 1);
    add_pending(lua, lua_touserdata(lua, lua_upvalueindex(1)), NULL);
    set_body(lua, 2, 1);
    return 0;
}

void wits_declaring_bind(lua_State *lua)
{
    lua_newtable(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, DECLARED);
    for (size_t i = 0; i < COUNT_OF(nameless_kinds); i++) {
        lua_pushlightuserdata(lua, (void *)nameless_kinds[i]);
        lua_pushcclosure(lua, declare_entries, 1);
        lua_setfield(lua, -2, nameless_kinds[i]);
    }
    for (size_t list = 0; list < COUNT_OF(kind_lists); list++) {
        for (const char *const *kind = kind_lists[list]; *kind; kind++) {
            lua_pushlightuserdata(lua, (void *)*kind);
            lua_pushcclosure(lua, declare, 1);
            lua_setfield(lua, -2, *kind);
        }
    }
}

/* A set shares the names of its members, so "action_set" compares as "action". */
static int compare_namespaces(const pending *a, const pending *b)
{
    if (a->kind == b->kind)
        return 0;
    size_t lengths[2];
    for (int i = 0; i < 2; i++) {
        const char *kind = i ? b->kind : a->kind;
        const char *suffix = strstr(kind, "_set");
        lengths[i] = suffix ? (size_t)(suffix - kind) : strlen(kind);
    }
    return lengths[0] != lengths[1] ? (int)lengths[0] - (int)lengths[1] : strncmp(a->kind, b->kind, lengths[0]);
}

/* By namespace and name. Within a name, the project's definition comes before the stock one that it replaces, then come
 * the stock patches, and last the project's; otherwise they are as they were declared. */
static int compare_pending(const void *first, const void *second)
{
    const pending *a = first;
    const pending *b = second;
    int order = compare_namespaces(a, b);
    if (order == 0 && a->name)
        order = strcmp(a->name, b->name);
    if (order == 0)
        order = a->is_patch - b->is_patch;
    if (order == 0)
        order = a->is_patch ? b->file->stock - a->file->stock : a->file->stock - b->file->stock;
    return order ? order : (int)a->order - (int)b->order;
}

/* The list of entries is on top of the stack. A declaration with no usable table gets an empty one. */
static void build(tree_builder *builder, const cataloguer *lister, const pending *entry, declaration *made)
{
    *made = (declaration){.kind = entry->kind,
                          .name = entry->name,
                          .where = wits_trees_source(builder, entry->file->path, entry->line),
                          .stock = entry->file->stock,
                          .body = {.owner = made}};
    lua_rawgeti(builder->lua, -1, entry->order);
    bool has_body = lua_getiuservalue(builder->lua, -1, 2) == LUA_TTABLE;
    if (has_body)
        wits_catalogue_note(lister, made);
    wits_trees_build(builder, &made->body);
    lua_pop(builder->lua, 1);
    if (made->body.type == NODE_TABLE)
        return;
    if (has_body)
        wits_read_error(builder->in, &made->body, "is %s", made->body.string);
    else
        wits_read_error(builder->in, &made->body, "has no table after its name");
    made->body.type = NODE_TABLE;
}

/* The declarations of one kind while they are gathered. Those that are patched fill `items` from its end. */
typedef struct gathering {
    tree_builder *builder;
    const cataloguer *lister;
    declarations kind;
    declaration *items;
    uint32_t patched_count;
} gathering;

/* Takes the entries that share a name. The others patch, duplicate or are replaced by the first. */
static void gather_name(gathering *all, const pending *first, const pending *end)
{
    const pending *top = first;
    for (const pending *entry = first; entry < end; entry++)
        if (entry->is_patch && entry->kind == first->kind && (first->file->stock || !entry->file->stock))
            top = entry;
    const declaration *base = NULL;
    for (const pending *entry = first; entry < end; entry++) {
        if (entry->kind != all->kind.kind || (entry->file->stock && !first->file->stock))
            continue;
        if (entry != first && (!entry->is_patch || entry->kind != first->kind)) {
            declaration *repeat = wits_trees_alloc(all->builder, 1, sizeof *repeat);
            build(all->builder, all->lister, entry, repeat);
            wits_read_error(all->builder->in, &repeat->body, "has the same name as the %s at %s:%u%s", first->kind,
                            first->file->path, (unsigned)first->line,
                            entry->is_patch ? ", and can only patch one of its own kind" : "");
            continue;
        }
        declaration *made = &all->items[entry == top ? all->kind.count++ : all->kind.slot_count - ++all->patched_count];
        build(all->builder, all->lister, entry, made);
        made->base = base;
        base = made;
    }
}

static bool share_name(const pending *a, const pending *b)
{
    return a->name && b->name && compare_namespaces(a, b) == 0 && strcmp(a->name, b->name) == 0;
}

static declarations gather_kind(tree_builder *builder, const cataloguer *lister, const char *kind,
                                const pending *entries, uint32_t count)
{
    gathering all = {builder, lister, {.kind = kind}, NULL, 0};
    for (uint32_t i = 0; i < count; i++)
        all.kind.slot_count += entries[i].kind == kind;
    all.kind.items = all.items = wits_trees_alloc(builder, all.kind.slot_count, sizeof *all.items);
    for (uint32_t first = 0, end = 0; all.kind.slot_count > 0 && first < count; first = end) {
        do
            end++;
        while (end < count && share_name(&entries[first], &entries[end]));
        gather_name(&all, &entries[first], &entries[end]);
    }
    wits_inherit(builder, &all.kind);
    wits_catalogue_add(lister, &all.kind);
    return all.kind;
}

/* The entry is on top of the stack. */
static bool extends_own_name(lua_State *lua)
{
    int entry = lua_gettop(lua);
    bool is_patch = false;
    if (lua_getiuservalue(lua, entry, 2) == LUA_TTABLE) {
        lua_pushliteral(lua, "extends");
        lua_rawget(lua, -2);
        lua_getiuservalue(lua, entry, 1);
        is_patch = lua_rawequal(lua, -1, -2);
    }
    lua_settop(lua, entry);
    return is_patch;
}

void wits_declaring_gather(lua_State *lua, reader *in, catalogue *declared)
{
    lua_newtable(lua);
    lua_newtable(lua);
    tree_builder builder = {lua, in, lua_gettop(lua), lua_gettop(lua) - 1, 0};
    cataloguer lister = {lua, declared, in};
    lua_getfield(lua, LUA_REGISTRYINDEX, DECLARED);
    uint32_t count = (uint32_t)lua_rawlen(lua, -1);
    pending *entries = wits_trees_alloc(&builder, count, sizeof *entries);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        entries[i] = *(const pending *)lua_touserdata(lua, -1);
        entries[i].is_patch = entries[i].name && extends_own_name(lua);
        if (entries[i].name)
            entries[i].name = memcpy(wits_trees_alloc(&builder, strlen(entries[i].name) + 1, 1), entries[i].name,
                                     strlen(entries[i].name));
        lua_pop(lua, 1);
    }
    wits_sort(entries, count, sizeof *entries, compare_pending);

    size_t kind_count = COUNT_OF(nameless_kinds);
    for (size_t list = 0; list < COUNT_OF(kind_lists); list++)
        for (const char *const *kind = kind_lists[list]; *kind; kind++)
            kind_count++;
    declarations *kinds = wits_trees_alloc(&builder, kind_count, sizeof *kinds);
    in->kinds = kinds;
    for (size_t i = 0; i < COUNT_OF(nameless_kinds); i++)
        kinds[in->kind_count++] = gather_kind(&builder, &lister, nameless_kinds[i], entries, count);
    for (size_t list = 0; list < COUNT_OF(kind_lists); list++)
        for (const char *const *kind = kind_lists[list]; *kind; kind++)
            kinds[in->kind_count++] = gather_kind(&builder, &lister, *kind, entries, count);
    wits_catalogue_end(&lister);
    lua_pop(lua, 2);
    lua_pushnil(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, DECLARED);
}
