/* Finding the names that a callback uses, without running it. */
#include "script/names/callback_text.h"

#include "script/definitions/lexer.h"
#include "support/specialised.h"

enum {
    MAX_FOLLOWED_DEPTH = 48, /* of calls, expressions and tables together */
    MAX_FOLLOWED_KEYS = 6,
    SEEN = 1,
    SEEN_USING_ARGUMENTS = 2 /* so it is read again for each call */
};

/* The arguments that are names. */
static const struct naming_argument {
    const char *method;
    uint32_t position; /* after `agent`, from 0 */
    const char *field; /* of that argument, or NULL for the argument itself */
    bool keys;         /* it is a table, whose keys are the names */
    mention_role role;
} naming_arguments[] = {
    {"say", 0, NULL, false, MENTION_SAID},
    {"signal", 1, NULL, false, MENTION_SIGNAL_SENT},
    {"wait_for", 0, NULL, false, MENTION_SIGNAL_TAKEN},
    {"places", 0, NULL, false, MENTION_PLACE_WANTED},
    {"places", 1, "props", true, MENTION_PROP_READ},
    {"memories", 1, "kind", false, MENTION_KIND_WANTED},
    {"recall", 1, "kind", false, MENTION_KIND_WANTED},
    {"shared", 2, "kind", false, MENTION_KIND_WANTED},
    {"noise", 0, NULL, false, MENTION_NOISE_GIVEN},
    {"noise", 1, "props", true, MENTION_PROP_SET},
    {"remember", 1, "kind", false, MENTION_NOISE_GIVEN},
    {"remember", 1, "props", true, MENTION_PROP_SET},
    {"mark", 0, NULL, false, MENTION_MARK_MADE},
    {"marked", 0, NULL, false, MENTION_MARK_TESTED},
    {"move_to", 1, NULL, true, MENTION_VALUE_GIVEN},
    {"move_to", 1, "pace", false, MENTION_PACE_GIVEN},
    {"animate", 0, NULL, false, MENTION_ANIMATION},
    {"animate", 1, NULL, true, MENTION_VALUE_GIVEN},
    {"use", 1, NULL, true, MENTION_VALUE_GIVEN},
    {"use", 1, "animation", false, MENTION_ANIMATION},
    {"emit", 0, NULL, false, MENTION_EVENT},
    {"query", 0, NULL, false, MENTION_QUERY},
};

/* A function that is being read. Its tokens are known by their indexes in the reader. */
typedef struct frame {
    const script_file *file;
    int function;                     /* on the Lua stack */
    uint32_t parameters, end;         /* its "(" and its "end" */
    uint32_t upvalues, upvalue_count; /* their names, which are kept as tokens before those of the text */
    int first_argument;               /* the position among the call's arguments that its first parameter takes */
    struct frame *caller;             /* NULL if no call is known */
    uint32_t call;                    /* the "(" of that call */
    bool uses_arguments;
} frame;

/* What is sought in a value: after the keys of `path`, a name, a table's keys, or else functions to read. */
typedef struct search {
    text_token path[MAX_FOLLOWED_KEYS]; /* one without text stands for any key */
    uint32_t length;
    bool for_names, keys;
    mention_role role;
    uint32_t call; /* the "(" that calls what the path leads to, or 0 */
    bool is_method_call;
} search;

/* ---- Tokens ---- */

static text_token token_at(const text_reader *in, uint32_t at)
{
    return at < in->tokens.count ? in->tokens.items[at] : (text_token){.text = ""};
}

SPECIALISED bool spells(text_token word, const char *wanted)
{
    return word.text[0] == wanted[0] && word.length == strlen(wanted) && memcmp(word.text, wanted, strlen(wanted)) == 0;
}

SPECIALISED bool is(const text_reader *in, uint32_t at, const char *wanted)
{
    return at < in->tokens.count && spells(in->tokens.items[at], wanted);
}

static bool same_text(text_token a, text_token b)
{
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

static bool is_name(const text_reader *in, uint32_t at)
{
    char first = token_at(in, at).text[0];
    return lexer_is_word_character(first) && first > '9';
}

/* Only the common ones. */
static bool is_keyword(text_token word)
{
    return spells(word, "local") || spells(word, "return") || spells(word, "end") || spells(word, "if") ||
           spells(word, "then") || spells(word, "and") || spells(word, "or") || spells(word, "not") ||
           spells(word, "nil") || spells(word, "false") || spells(word, "true") || spells(word, "for") ||
           spells(word, "in") || spells(word, "do") || spells(word, "else") || spells(word, "function");
}

static bool is_string(const text_reader *in, uint32_t at)
{
    text_token word = token_at(in, at);
    return word.length >= 2 && (word.text[0] == '"' || word.text[0] == '\'');
}

/* A name, or what is between a string's quotes. */
static text_token content_at(const text_reader *in, uint32_t at)
{
    text_token word = token_at(in, at);
    return is_string(in, at) ? (text_token){word.text + 1, word.length - 2, word.line, 0} : word;
}

static bool spend(text_reader *in)
{
    in->found->is_partial |= in->work_left == 0;
    return in->work_left > 0 && in->work_left-- > 0;
}

static inline void push_token(text_reader *in, text_token word)
{
    if (!array_push(in->scratch.memory, &in->tokens, word))
        luaL_error(in->lua, "out of memory");
}

/* Pushes the tokens of some lines. `..`, `~=`, `<=` and `>=` become one each. */
static void push_tokens(text_reader *in, const script_file *file, uint32_t first, uint32_t last)
{
    lexer scan = {.next = wits_locate_line(&in->lines, &in->scratch, file->text, first), .next_line = first};
    if (!scan.next)
        luaL_error(in->lua, "out of memory");
    push_token(in, (text_token){.text = ""}); /* so that no real token has the index 0 */
    uint32_t open = 0; /* until it is closed, a token's `closer` links to the open one before it */
    for (wits_lexer_advance(&scan); scan.length > 0 && scan.line <= last && spend(in); wits_lexer_advance(&scan)) {
        bool is_pair =
            (scan.token[0] == '.' && *scan.next == '.') || (*scan.next == '=' && strchr("~<>", scan.token[0]));
        scan.next += is_pair;
        text_token word = {scan.token, (uint32_t)scan.length + is_pair, scan.line, 0};
        int change = wits_lexer_change_in_depth(&scan);
        if (change > 0) {
            word.closer = open;
            open = in->tokens.count;
        } else if (change < 0 && open) {
            uint32_t outer = in->tokens.items[open].closer;
            in->tokens.items[open].closer = in->tokens.count;
            open = outer;
        }
        push_token(in, word);
    }
    for (uint32_t outer; open; open = outer) {
        outer = in->tokens.items[open].closer;
        in->tokens.items[open].closer = 0;
    }
}

/* The token after this one, or after all that it opens. */
static uint32_t past(const text_reader *in, uint32_t at)
{
    return token_at(in, at).closer ? token_at(in, at).closer + 1 : at + 1;
}

static uint32_t past_operand(const text_reader *in, uint32_t at)
{
    while (is(in, at, "not") || is(in, at, "-") || is(in, at, "#"))
        at++;
    for (at = past(in, at);; at = past(in, at)) {
        if (is(in, at, ".") || is(in, at, ":"))
            at++;
        else if (!is(in, at, "(") && !is(in, at, "[") && !is(in, at, "{") && !is_string(in, at))
            return at;
    }
}

/* The start of the entry after this one, in a table or among arguments that end at `end`. */
static uint32_t next_entry(const text_reader *in, uint32_t at, uint32_t end)
{
    while (at < end && !is(in, at, ",") && !is(in, at, ";"))
        at = past(in, at);
    return at + 1;
}

/* Where an argument starts, or 0 if the call has none there. A lone string or table needs no brackets. */
static uint32_t argument_at(const text_reader *in, uint32_t call, int position)
{
    if (!is(in, call, "("))
        return position == 0 && (is_string(in, call) || is(in, call, "{")) ? call : 0;
    uint32_t at = call + 1;
    uint32_t end = token_at(in, call).closer;
    for (int i = 0; i < position && at < end; i++)
        at = next_entry(in, at, end);
    return position >= 0 && at < end ? at : 0;
}

/* Adds the keys of `.a["b"][c]` to the path, and gives the token after them. */
static uint32_t read_keys(const text_reader *in, uint32_t at, search *sought)
{
    for (; sought->length < MAX_FOLLOWED_KEYS; sought->length++) {
        if (is(in, at, ".")) {
            sought->path[sought->length] = token_at(in, at + 1);
            at += 2;
        } else if (is(in, at, "[")) {
            bool is_plain = is_string(in, at + 1) && is(in, at + 2, "]");
            sought->path[sought->length] = is_plain ? content_at(in, at + 1) : (text_token){0};
            at = past(in, at);
        } else {
            break;
        }
    }
    return at;
}

/* ---- Values ---- */

static void add(text_reader *in, const frame *within, mention_role role, text_token name)
{
    if (role < MENTION_ANIMATION || in->for_contract)
        wits_mentions_locate(wits_mentions_add(in->found, role, name.text, name.length), within->file->path, name.line,
                             within->file->stock);
}

static void add_string(text_reader *in, const frame *within, mention_role role, int index, uint32_t line)
{
    if (lua_type(in->lua, index) == LUA_TSTRING)
        add(in, within, role,
            (text_token){lua_tostring(in->lua, index), (uint32_t)lua_rawlen(in->lua, index), line, 0});
}

static bool descend(text_reader *in)
{
    bool may = in->depth < MAX_FOLLOWED_DEPTH && spend(in) && lua_checkstack(in->lua, 8);
    in->depth += may;
    in->is_unknown |= !may;
    return may;
}

static void note_seen(text_reader *in, const void *address, uint64_t state)
{
    if (!wits_map_put(in->scratch.memory, &in->seen, (uintptr_t)address, state))
        luaL_error(in->lua, "out of memory");
}

/* Replaces the table on top of the stack by one of its fields, or else by that of a table that is its `__index`. */
static void take_field(lua_State *lua, text_token key)
{
    int table = lua_gettop(lua);
    lua_pushlstring(lua, key.text, key.length);
    if (lua_rawget(lua, table) == LUA_TNIL && luaL_getmetafield(lua, table, "__index") == LUA_TTABLE) {
        lua_pushlstring(lua, key.text, key.length);
        lua_rawget(lua, -2);
    } else if (lua_gettop(lua) > table + 1) {
        lua_pop(lua, 1);
    }
    lua_replace(lua, table);
    lua_settop(lua, table);
}

/* Pushes an upvalue or a global, or else nil. */
static void push_variable(const text_reader *in, const frame *within, text_token name)
{
    lua_State *lua = in->lua;
    int globals = 0;
    for (uint32_t i = 0; i < within->upvalue_count; i++) {
        text_token known = in->tokens.items[within->upvalues + i];
        if (same_text(known, name)) {
            lua_getupvalue(lua, within->function, (int)i + 1);
            return;
        }
        globals = spells(known, "_ENV") ? (int)i + 1 : globals;
    }
    if (!globals) {
        lua_pushnil(lua);
    } else if (lua_getupvalue(lua, within->function, globals) && lua_istable(lua, -1)) {
        take_field(lua, name);
    } else {
        lua_pop(lua, 1);
        lua_pushnil(lua);
    }
}

static void read_function(text_reader *in, frame *caller, const search *sought);
static void search_results(text_reader *in, frame *caller, const search *sought);

/* Pops a value. `step` is how much of the path has led to it, and `line` is where `within` refers to it. */
static void search_value(text_reader *in, frame *within, const search *sought, uint32_t step, uint32_t line)
{
    lua_State *lua = in->lua;
    int top = lua_gettop(lua);
    bool arrived = step >= sought->length;
    if (lua_isnil(lua, top) || !descend(in)) {
        lua_pop(lua, 1);
        return;
    }
    if (!lua_istable(lua, top)) {
        if (arrived && !sought->for_names && lua_isfunction(lua, top))
            read_function(in, within, sought);
        else if (arrived && lua_isfunction(lua, top) && sought->call)
            search_results(in, within, sought);
        else if (arrived && sought->for_names && !sought->keys)
            add_string(in, within, sought->role, top, line);
    } else if (!arrived && sought->path[step].text) {
        take_field(lua, sought->path[step]);
        search_value(in, within, sought, step + 1, line);
    } else if (arrived && sought->for_names) {
        for (lua_pushnil(lua); sought->keys && lua_next(lua, top) && spend(in); lua_pop(lua, 1))
            add_string(in, within, sought->role, -2, line);
    } else if (!arrived || !wits_map_get(&in->seen, (uintptr_t)lua_topointer(lua, top))) {
        /* Any function in a table that is passed on may be called. */
        if (arrived)
            note_seen(in, lua_topointer(lua, top), SEEN);
        for (lua_pushnil(lua); lua_next(lua, top) && spend(in);)
            search_value(in, within, sought, step + 1, line);
    }
    in->depth--;
    lua_settop(lua, top - 1);
}

/* ---- Expressions ---- */

static void search_expression(text_reader *in, frame *within, uint32_t at, const search *sought);

static void search_constructor(text_reader *in, frame *within, uint32_t brace, const search *sought)
{
    search inner = *sought;
    inner.length -= sought->length > 0;
    memcpy(inner.path, sought->path + 1, inner.length * sizeof *inner.path);
    uint32_t end = token_at(in, brace).closer;
    for (uint32_t at = brace + 1; at < end && spend(in); at = next_entry(in, at, end)) {
        bool has_key = is(in, past(in, at), "=");
        bool is_plain = has_key && (is_name(in, at) || (is_string(in, at + 1) && is(in, at + 2, "]")));
        text_token key = content_at(in, is_name(in, at) ? at : at + 1);
        if (sought->length == 0 && sought->keys && is_plain)
            add(in, within, sought->role, key);
        else if (sought->length > 0 && (!sought->path[0].text || (is_plain && same_text(key, sought->path[0]))))
            search_expression(in, within, has_key ? past(in, at) + 1 : at, &inner);
    }
}

static void search_argument(text_reader *in, frame *within, uint32_t parameter, const search *sought)
{
    int position = (int)(parameter - within->parameters) / 2 + within->first_argument;
    within->uses_arguments = true;
    in->is_unknown |= !within->caller;
    if (within->caller)
        search_expression(in, within->caller, argument_at(in, within->call, position), sought);
}

/* Looks back from a variable for its assignments, as far as its declaration. */
static void search_variable(text_reader *in, frame *within, uint32_t at, uint32_t end, const search *sought)
{
    search whole = *sought;
    whole.length = 1; /* the first key is for a loop's variable, which stands for any entry */
    whole.path[0] = (text_token){0};
    uint32_t after = read_keys(in, at + 1, &whole);
    whole.call = is(in, after, "(") && past(in, after) == end && sought->length == 0 ? after : 0;
    if ((after != end && !whole.call) || whole.length + sought->length > MAX_FOLLOWED_KEYS) {
        in->is_unknown = true;
        return;
    }
    memcpy(whole.path + whole.length, sought->path, sought->length * sizeof *whole.path);
    whole.length += sought->length;
    search own = whole;
    memcpy(own.path, whole.path + 1, --own.length * sizeof *own.path);
    text_token name = token_at(in, at);
    for (uint32_t i = at - 1; !whole.call && i > within->parameters && spend(in); i--) {
        if (!same_text(token_at(in, i), name) || is(in, i - 1, ".") || is(in, i - 1, "{"))
            continue;
        if (i < token_at(in, within->parameters).closer) {
            search_argument(in, within, i, &own);
            return;
        }
        if (is(in, i - 1, ",") && is(in, i + 1, "in") && (is(in, i + 2, "ipairs") || is(in, i + 2, "pairs"))) {
            search_expression(in, within, i + 4, &whole);
            return;
        }
        if (is(in, i + 1, "=") && !is(in, i - 1, ",") && past_operand(in, i + 2) <= at)
            search_expression(in, within, i + 2, &own);
        else
            in->is_unknown |= is(in, i - 1, "local") && is(in, i + 1, ",");
        if (is(in, i - 1, "local"))
            return;
    }
    push_variable(in, within, name);
    in->is_unknown |= lua_isnil(in->lua, -1) && !spells(name, "nil") && !spells(name, "false");
    search_value(in, within, &own, 0, name.line);
}

static bool is_operator(text_token word)
{
    return spells(word, "..") || spells(word, "==") || (word.length > 0 && strchr("+-*/%^<>~&|", word.text[0]));
}

/* Of `a and b or c`, the value may be b or c. `at` may be 0, for none. */
static void search_expression(text_reader *in, frame *within, uint32_t at, const search *sought)
{
    if (!at || !descend(in))
        return;
    for (bool is_alone = true; spend(in);) {
        uint32_t end = past_operand(in, at);
        bool is_computed = is_operator(token_at(in, end));
        bool may_be_value = is_alone && !is_computed && !is(in, end, "and");
        if (!may_be_value)
            in->is_unknown |= is(in, end, "..");
        else if (is_name(in, at))
            search_variable(in, within, at, end, sought);
        else if (end != past(in, at))
            in->is_unknown = true;
        else if (is(in, at, "("))
            search_expression(in, within, at + 1, sought);
        else if (is(in, at, "{"))
            search_constructor(in, within, at, sought);
        else if (is_string(in, at) && sought->length == 0 && !sought->keys)
            add(in, within, sought->role, content_at(in, at));
        if (!is_computed && !is(in, end, "and") && !is(in, end, "or"))
            break;
        is_alone = !is_computed;
        at = end + 1;
    }
    in->depth--;
}

/* ---- Functions ---- */

static void read_method_call(text_reader *in, frame *within, uint32_t method)
{
    for (const struct naming_argument *each = naming_arguments; each < naming_arguments + COUNT_OF(naming_arguments);
         each++) {
        if (!is(in, method, each->method))
            continue;
        search sought = {.length = each->field != NULL, .for_names = true, .keys = each->keys, .role = each->role};
        sought.path[0] = (text_token){.text = each->field, .length = each->field ? (uint32_t)strlen(each->field) : 0};
        if (each->role == MENTION_KIND_WANTED &&
            spells(content_at(in, argument_at(in, method + 1, (int)each->position - 1)), "noise"))
            sought.role = MENTION_NOISE_WANTED;
        in->is_unknown = false;
        search_expression(in, within, argument_at(in, method + 1, (int)each->position), &sought);
        if (in->is_unknown && in->for_contract && !each->field && !each->keys && each->role != MENTION_SAID) {
            char call[LONGEST_MENTION + 1];
            uint32_t line = token_at(in, method).line;
            wits_format(call, sizeof call, "%s:%u: agent:%s", within->file->path, (unsigned)line, each->method);
            add(in, within, MENTION_COMPUTED, (text_token){call, (uint32_t)strlen(call), line, 0});
        }
    }
}

static void read_name(text_reader *in, frame *within, uint32_t at)
{
    bool is_field = is(in, at - 1, ".");
    search sought = {0};
    uint32_t end = read_keys(in, at + 1, &sought);
    bool has_key = sought.length > 0 && sought.path[0].text;
    if (is(in, at - 1, ":"))
        read_method_call(in, within, at);
    else if (has_key && is(in, at, "props") && (is_field || !is(in, end, "=")))
        add(in, within, MENTION_PROP_READ, sought.path[0]);
    else if (has_key && is(in, at, "vars"))
        add(in, within, MENTION_VAR_USED, sought.path[0]);
    else if (has_key && is(in, at, "facts"))
        add(in, within, is(in, end, "=") ? MENTION_FACT_SET : MENTION_FACT_READ, sought.path[0]);
    else if (has_key && is_field && is(in, at, "game") && is(in, at - 2, "wits"))
        add(in, within, MENTION_FUNCTION, sought.path[0]);
    else if (is_field && is(in, at, "kind") && (is(in, end, "==") || is(in, end, "~=")) && is_string(in, end + 1))
        add(in, within, MENTION_KIND_WANTED, content_at(in, end + 1));
    if (is_field || is(in, at - 1, ":") || is(in, end, "="))
        return;
    sought.is_method_call = is(in, end, ":") && sought.length < MAX_FOLLOWED_KEYS;
    if (sought.is_method_call) {
        sought.path[sought.length++] = token_at(in, end + 1);
        end += 2;
    }
    sought.call = is(in, end, "(") || is(in, end, "{") || is_string(in, end) ? end : 0;
    push_variable(in, within, token_at(in, at));
    search_value(in, within, &sought, 0, 0);
}

/* `has_self` is for `function a:b()`, whose first parameter is not written. */
static bool has_parameters_at(const text_reader *in, int function, uint32_t bracket, bool has_self)
{
    uint32_t at = bracket + 1;
    const char *name;
    lua_pushvalue(in->lua, function);
    for (int i = 1 + has_self; (name = lua_getlocal(in->lua, NULL, i)) && is(in, at, name); i++)
        at += 1 + is(in, at + 1, ",");
    lua_pop(in->lua, 1);
    return !name && !is_name(in, at);
}

/* Lua knows only a function's parameters and its first and last lines, which others may share. Moves `read` on to the
 * next function that has those. Start with `end` at the first token. */
static bool find_body(const text_reader *in, const lua_Debug *about, frame *read)
{
    for (uint32_t at = read->end + 1; token_at(in, at).line == (uint32_t)about->linedefined; at++) {
        uint32_t end = token_at(in, at).closer;
        if (!is(in, at, "function") || !end || token_at(in, end).line != (uint32_t)about->lastlinedefined)
            continue;
        while (at < end && !is(in, at, "("))
            at++;
        bool has_self = is(in, at - 2, ":");
        if (!has_parameters_at(in, read->function, at, has_self))
            continue;
        read->parameters = at;
        read->end = end;
        read->first_argument = has_self;
        return true;
    }
    return false;
}

/* Pushes the tokens of the function on top of the stack. The frame has no file for a C function. */
static frame open_function(text_reader *in, lua_Debug *about)
{
    lua_pushvalue(in->lua, -1);
    lua_getinfo(in->lua, ">S", about);
    frame opened = {.function = lua_gettop(in->lua), .upvalues = in->tokens.count};
    opened.file = about->linedefined > 0 ? wits_sandbox_file_of(in->lua, about) : NULL;
    const char *name;
    for (; opened.file && (name = lua_getupvalue(in->lua, -1, (int)opened.upvalue_count + 1)); opened.upvalue_count++) {
        lua_pop(in->lua, 1);
        push_token(in, (text_token){.text = name, .length = (uint32_t)strlen(name)});
    }
    opened.end = in->tokens.count;
    if (opened.file)
        push_tokens(in, opened.file, (uint32_t)about->linedefined, (uint32_t)about->lastlinedefined);
    return opened;
}

/* What the function on top of the stack returns. */
static void search_results(text_reader *in, frame *caller, const search *sought)
{
    for (const frame *outer = caller; outer; outer = outer->caller)
        if (lua_rawequal(in->lua, outer->function, -1))
            return;
    uint32_t base = in->tokens.count;
    lua_Debug about;
    frame read = open_function(in, &about);
    read.caller = caller;
    read.call = sought->call;
    in->is_unknown |= !read.file;
    search result = {.for_names = true, .keys = sought->keys, .role = sought->role};
    while (read.file && find_body(in, &about, &read))
        for (uint32_t at = read.parameters; at < read.end; at = is(in, at, "function") ? past(in, at) : at + 1)
            if (is(in, at, "return") && !is(in, at + 1, "end") && !is(in, at + 1, "else") && !is(in, at + 1, "elseif"))
                search_expression(in, &read, at + 1, &result);
    in->tokens.count = base;
}

/* Of the function on top of the stack. */
static void read_function(text_reader *in, frame *caller, const search *sought)
{
    lua_State *lua = in->lua;
    const void *address = lua_topointer(lua, -1);
    uint64_t seen = wits_map_get(&in->seen, (uintptr_t)address);
    if (seen == SEEN || (seen && !sought->call))
        return;
    note_seen(in, address, SEEN);
    uint32_t base = in->tokens.count;
    lua_Debug about;
    frame read = open_function(in, &about);
    read.caller = sought->call ? caller : NULL;
    read.call = sought->call;
    while (read.file && find_body(in, &about, &read)) {
        read.first_argument -= sought->is_method_call;
        for (uint32_t at = past(in, read.parameters); at < read.end; at++)
            if (is_name(in, at) && !is_keyword(token_at(in, at)))
                read_name(in, &read, at);
    }
    /* A function that `extends` has made of two is a C function, with those as its upvalues. */
    for (int i = 1; !read.file && lua_getupvalue(lua, read.function, i); i++) {
        if (lua_isfunction(lua, -1))
            search_value(in, NULL, &(search){0}, 0, 0);
        else
            lua_pop(lua, 1);
    }
    in->tokens.count = base;
    if (read.uses_arguments)
        note_seen(in, address, SEEN_USING_ARGUMENTS);
}

void wits_callback_text_read(text_reader *in, const callback *function)
{
    if (!function->handle)
        return;
    lua_rawgeti(in->lua, LUA_REGISTRYINDEX, function->handle);
    search_value(in, NULL, &(search){0}, 0, 0);
}

void wits_callback_text_check_stage(text_reader *in, const callback *stage, const char *name)
{
    if (!stage->handle || !name)
        return;
    lua_rawgeti(in->lua, LUA_REGISTRYINDEX, stage->handle);
    lua_Debug about;
    frame read = open_function(in, &about);
    bool is_found = read.file && find_body(in, &about, &read);
    /* Another function on the same lines may be a `check`, which returns just that. */
    frame other = read;
    bool is_alone = is_found && !find_body(in, &about, &other);
    for (uint32_t at = read.parameters; is_alone && at < read.end; at = is(in, at, "function") ? past(in, at) : at + 1)
        if (is(in, at, "return") && is(in, at + 1, "false") && is(in, at + 2, ","))
            add(in, &read, MENTION_FALSE_RETURN, (text_token){name, (uint32_t)strlen(name), token_at(in, at).line, 0});
    in->tokens.count = 0;
    lua_pop(in->lua, 1);
}

void wits_callback_text_dispose(text_reader *in)
{
    array_free(in->scratch.memory, &in->tokens);
    wits_map_dispose(in->scratch.memory, &in->seen);
    wits_arena_dispose(&in->scratch);
}
