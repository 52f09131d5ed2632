/* Mentions: the names that the scripts and the game use to talk to each other, each with its role. A name that one side
 * uses and the other does not may be misspelt. Like prints, mentions are no part of the game's state: no decision reads
 * them, and no save holds them. */
#ifndef WITS_BASE_MENTIONS_H
#define WITS_BASE_MENTIONS_H

#include "core/base/values.h"
#include "support/arena.h"
#include "support/map.h"

/* Where either of two names in the scripts may be the misspelt one, that of the earlier role is blamed. */
typedef enum mention_role {
    MENTION_SAID,         /* a bark concept that is asked for */
    MENTION_SIGNAL_SENT,  /* by the game or by an agent */
    MENTION_SIGNAL_TAKEN, /* by a handler or by wait_for */
    MENTION_BARK_RULE,    /* the concept that a rule is on */
    MENTION_NOTICE,       /* one that Wits raises */
    MENTION_PLACE_WANTED,
    MENTION_NOISE_WANTED,
    MENTION_KIND_WANTED, /* of anything at all */
    MENTION_PLACE_GIVEN,
    MENTION_NOISE_GIVEN, /* the kind of a noise, damage, a change or a memory */
    MENTION_BODY_GIVEN,  /* the kind of an agent or an entity */
    MENTION_PROP_READ,
    MENTION_PROP_SET,
    MENTION_VAR_TESTED, /* by its name in a string */
    MENTION_VAR_USED,   /* in a function */
    MENTION_MARK_TESTED,
    MENTION_MARK_MADE,
    MENTION_VALUE_GIVEN, /* a key among a command's values */
    MENTION_VALUE_KNOWN,
    MENTION_PACE_GIVEN,
    MENTION_PACE_KNOWN,
    MENTION_ACCEPTED,     /* a name that a comment says is no typo */
    MENTION_FALSE_RETURN, /* a stage that returns `false, "why"`, by its callback's name */
    /* The rest are only for a character's contract. */
    MENTION_ANIMATION,
    MENTION_EVENT,
    MENTION_FUNCTION,
    MENTION_FACT_READ,
    MENTION_FACT_SET,
    MENTION_QUERY,
    MENTION_COMPUTED, /* a call whose name is not known until it runs, as "file:line: agent:animate" */
    MENTION_ROLE_COUNT
} mention_role;

enum {
    MAX_MENTIONS = 8192, /* in one list */
    LONGEST_MENTION = 255
};

/* One name in one role. */
typedef struct mention_entry {
    const char *name;
    const char *file; /* where the project first mentions it, or else the stock scripts; NULL if neither does */
    uint64_t hash;    /* of the name */
    uint32_t length, line;
    mention_role role;
    bool in_project; /* `file` is one of the project's */
    bool is_stock;   /* the stock scripts or Wits itself use it in this role, so it is spelt right */
    bool is_declared;
    bool is_logged;
} mention_entry;

/* Start one as (mention_list){.names.memory = ...}. */
typedef struct mention_list {
    arena names;
    ARRAY(mention_entry) entries;
    map by_key;
    bool is_partial; /* a name did not fit, so the absence of one proves nothing */
} mention_list;

/* NULL if there is none. An entry moves when another is added. */
mention_entry *wits_mentions_find(const mention_list *list, mention_role role, uint64_t hash);
/* Finds or adds the entry. NULL if it does not fit. */
mention_entry *wits_mentions_add(mention_list *list, mention_role role, const char *name, size_t length);
/* The same for a terminated name, which may be NULL. */
void wits_mentions_note(mention_list *list, mention_role role, const char *name);
/* Notes each key of a table, which may be NULL. */
void wits_mentions_note_keys(mention_list *list, mention_role role, const wits_table *table);
/* Says where an entry, which may be NULL, is written. `file` is not copied. */
void wits_mentions_locate(mention_entry *entry, const char *file, uint32_t line, bool stock);
void wits_mentions_dispose(mention_list *list);

#endif
