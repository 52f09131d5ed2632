/* Declaring: `wits.KIND "name" { ... }` as the files run, and turning what was declared into trees for the reader. */
#include "script/declarations.h"

#include "script/definitions/definitions.h"
#include "script/trees.h"
#include "support/sort.h"

#define DECLARED "wits.declared"

enum {
    MAX_NAME = 255
};

/* The registry's list DECLARED holds one of these for each declaration; its user values are its name and its table. */
typedef struct pending {
    const char *kind;
    const script_file *file;
    uint32_t line;
    uint32_t order;
    const char *name; /* Lua's own string; NULL for a nameless kind */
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
    size_t lengths[2];
    for (int i = 0; i < 2; i++) {
        const char *kind = i ? b->kind : a->kind;
        const char *suffix = strstr(kind, "_set");
        lengths[i] = suffix ? (size_t)(suffix - kind) : strlen(kind);
    }
    return lengths[0] != lengths[1] ? (int)lengths[0] - (int)lengths[1] : strncmp(a->kind, b->kind, lengths[0]);
}

/* By namespace and name, with the project's before the stock ones, and otherwise as they were declared. */
static int compare_pending(const void *first, const void *second)
{
    const pending *a = first;
    const pending *b = second;
    int order = compare_namespaces(a, b);
    if (order == 0 && a->name)
        order = strcmp(a->name, b->name);
    if (order == 0)
        order = a->file->stock - b->file->stock;
    return order ? order : (int)a->order - (int)b->order;
}

/* The list of entries is on top of the stack. A declaration with no usable table gets an empty one. */
static void build(tree_builder *builder, const cataloguer *lister, const pending *entry, declaration *made)
{
    *made = (declaration){entry->kind,
                          entry->name,
                          wits_trees_source(builder, entry->file->path, entry->line),
                          entry->file->stock,
                          {.owner = made}};
    lua_rawgeti(builder->lua, -1, entry->order);
    bool has_body = lua_getiuservalue(builder->lua, -1, 2) == LUA_TTABLE;
    if (has_body)
        wits_catalogue_add(lister, entry->kind, entry->name, made->where);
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

static declarations gather_kind(tree_builder *builder, const cataloguer *lister, const char *kind,
                                const pending *entries, uint32_t count)
{
    uint32_t most = 0;
    for (uint32_t i = 0; i < count; i++)
        most += strcmp(entries[i].kind, kind) == 0;
    declaration *items = wits_trees_alloc(builder, most, sizeof *items);
    declarations gathered = {kind, items, 0};
    const pending *winner = NULL;
    for (const pending *entry = entries; entry != END_OF(entries, count); entry++) {
        if (!winner || !winner->name || !entry->name || compare_namespaces(winner, entry) != 0 ||
            strcmp(winner->name, entry->name) != 0)
            winner = entry;
        if (strcmp(entry->kind, kind) != 0 || entry->file->stock != winner->file->stock)
            continue;
        build(builder, lister, entry, &items[gathered.count]);
        if (entry == winner)
            gathered.count++;
        else
            wits_read_error(builder->in, &items[gathered.count].body, "has the same name as the %s at %s:%u",
                            winner->kind, winner->file->path, (unsigned)winner->line);
    }
    return gathered;
}

void wits_declaring_gather(lua_State *lua, reader *in, catalogue *declared)
{
    lua_newtable(lua);
    lua_newtable(lua);
    tree_builder builder = {lua, in, lua_gettop(lua), lua_gettop(lua) - 1, 0};
    cataloguer lister = wits_catalogue_begin(lua, declared, in);
    lua_getfield(lua, LUA_REGISTRYINDEX, DECLARED);
    uint32_t count = (uint32_t)lua_rawlen(lua, -1);
    pending *entries = wits_trees_alloc(&builder, count, sizeof *entries);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        entries[i] = *(const pending *)lua_touserdata(lua, -1);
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
    lua_pop(lua, 3);
    lua_pushnil(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, DECLARED);
}
