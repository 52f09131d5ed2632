/* What the bindings of beliefs and of memories have in common. */
#ifndef WITS_BINDINGS_BIND_MEMORIES_H
#define WITS_BINDINGS_BIND_MEMORIES_H

#include "core/perception/beliefs.h"
#include "script/bindings/bindings.h"

/* By wits_relation, ending in NULL. */
extern const char *const wits_bind_relation_names[];

static inline int raise_unknown(lua_State *lua, const char *member, const char *what, const spelling *guess)
{
    text *message = wits_bind_message(lua);
    wits_text_add(message, "%s: unknown %s \"%s\"", member, what, guess->typed);
    wits_spelling_suggest(guess, message);
    return wits_bind_raise(lua);
}

void wits_bind_memories(lua_State *lua);

#endif
