/* Copying a definition's Lua table into a plain tree. Only a table's own entries count, not its metatable's. */
#include "script/trees.h"

#include "script/bindings/bindings.h"
#include "script/bindings/markers.h"
#include "support/sort.h"

enum {
    MAX_DEPTH = 12
};

void *wits_trees_alloc(const tree_builder *builder, size_t count, size_t item_size)
{
    void *block = wits_arena_alloc(&builder->in->scratch, count, item_size);
    if (!block)
        luaL_error(builder->lua, "out of memory");
    return block;
}

source_line wits_trees_source(const tree_builder *builder, const char *path, uint32_t line)
{
    source_line where = {wits_symbols_intern(builder->in->names, path), line};
    if (!where.file)
        luaL_error(builder->lua, "out of memory");
    return where;
}

static const char *copy_string(const tree_builder *builder, int index)
{
    size_t length;
    const char *string = lua_tolstring(builder->lua, index, &length);
    return memcpy(wits_trees_alloc(builder, length + 1, 1), string, length);
}

static callback keep_function(const tree_builder *builder, const node *tree)
{
    lua_State *lua = builder->lua;
    callback kept = {.where = tree->owner->where};
    const script_file *file;
    uint32_t line;
    if (wits_sandbox_function_source(lua, -1, &file, &line))
        kept.where = wits_trees_source(builder, file->path, line);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, builder->handles);
    kept.handle = (int32_t)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    if (kept.handle)
        return kept;
    lua_pushvalue(lua, -1);
    kept.handle = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_pushvalue(lua, -1);
    lua_pushinteger(lua, kept.handle);
    lua_rawset(lua, builder->handles);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, builder->functions, (lua_Integer)lua_rawlen(lua, builder->functions) + 1);
    return kept;
}

static node *new_children(tree_builder *builder, const node *parent, uint32_t count)
{
    node *children = wits_trees_alloc(builder, count, sizeof *children);
    builder->node_count += count;
    for (uint32_t i = 0; i < count; i++)
        children[i] = (node){.parent = parent, .owner = parent->owner};
    return children;
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(((const node *)a)->key, ((const node *)b)->key);
}

/* Counts the table's fields and items. Returns what is wrong with its keys, or NULL. */
static const char *measure(lua_State *lua, node *tree)
{
    lua_Integer last = 0;
    bool odd_key = false;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        lua_Integer position = lua_isinteger(lua, -2) ? lua_tointeger(lua, -2) : 0;
        if (lua_type(lua, -2) == LUA_TSTRING && strlen(lua_tostring(lua, -2)) == lua_rawlen(lua, -2))
            tree->field_count++;
        else if (position > 0)
            tree->item_count++;
        else
            odd_key = true;
        last = position > last ? position : last;
    }
    if (odd_key)
        return "a table with a key that is neither a name nor a place in a list";
    return last != tree->item_count ? "a list with a nil in it" : NULL;
}

static void build_table(tree_builder *builder, node *tree)
{
    lua_State *lua = builder->lua;
    node *fields = new_children(builder, tree, tree->field_count);
    node *items = new_children(builder, tree, tree->item_count);
    uint32_t found = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
        if (lua_type(lua, -2) == LUA_TSTRING)
            fields[found++].key = copy_string(builder, -2);
    wits_sort(fields, tree->field_count, sizeof *fields, compare_keys);
    for (uint32_t i = 0; i < tree->field_count; i++) {
        lua_pushstring(lua, fields[i].key);
        lua_rawget(lua, -2);
        wits_trees_build(builder, &fields[i]);
    }
    for (uint32_t i = 0; i < tree->item_count; i++) {
        lua_rawgeti(lua, -1, items[i].position = i + 1);
        wits_trees_build(builder, &items[i]);
    }
    tree->fields = fields;
    tree->items = items;
}

static void build_marker(tree_builder *builder, node *tree, const marker_userdata *marker)
{
    node *items = new_children(builder, tree, (uint32_t)marker->argument_count);
    for (int i = 0; i < marker->argument_count; i++) {
        items[i].position = (uint32_t)i + 1;
        lua_getiuservalue(builder->lua, -1, i + 1);
        wits_trees_build(builder, &items[i]);
    }
    tree->string = marker->name;
    tree->items = items;
    tree->item_count = (uint32_t)marker->argument_count;
}

/* Why a table or a marker cannot be copied, or NULL. */
static const char *objection_to(const tree_builder *builder, node *tree)
{
    int depth = 0;
    for (const node *above = tree->parent; above; above = above->parent)
        depth++;
    if (depth == MAX_DEPTH)
        return "a table that contains itself or is nested too deeply";
    if (builder->node_count > MAX_NODES)
        return "a table beyond the limit of a million values in all definitions";
    return lua_istable(builder->lua, -1) ? measure(builder->lua, tree) : NULL;
}

void wits_trees_build(tree_builder *builder, node *tree)
{
    lua_State *lua = builder->lua;
    const marker_userdata *marker = wits_bind_to_userdata(lua, -1, USERDATA_MARKER);
    int type = lua_type(lua, -1);
    luaL_checkstack(lua, 6, NULL);
    tree->type = NODE_OTHER;
    if (type == LUA_TBOOLEAN) {
        tree->type = NODE_BOOLEAN;
        tree->boolean = lua_toboolean(lua, -1);
    } else if (type == LUA_TNUMBER) {
        tree->type = NODE_NUMBER;
        tree->number = lua_tonumber(lua, -1);
        tree->is_integer = lua_isinteger(lua, -1);
        tree->integer = lua_tointeger(lua, -1);
    } else if (type == LUA_TSTRING) {
        tree->type = strlen(lua_tostring(lua, -1)) == lua_rawlen(lua, -1) ? NODE_STRING : NODE_OTHER;
        tree->string = tree->type == NODE_STRING ? copy_string(builder, -1) : "a string with a zero byte";
    } else if (type == LUA_TFUNCTION) {
        tree->type = NODE_FUNCTION;
        tree->function = keep_function(builder, tree);
    } else if (type != LUA_TTABLE && !marker) {
        tree->string = wits_bind_type_name(lua, -1);
    } else if ((tree->string = objection_to(builder, tree))) {
        tree->field_count = tree->item_count = 0;
    } else if (marker) {
        tree->type = NODE_MARKER;
        build_marker(builder, tree, marker);
    } else {
        tree->type = NODE_TABLE;
        build_table(builder, tree);
    }
    lua_pop(lua, 1);
}
