/* A set of names, each with its role. */
#include "core/base/mentions.h"

#include "support/hash.h"

static uint64_t key_of(mention_role role, uint64_t hash)
{
    return hash_combine(hash, role) | 1;
}

mention_entry *wits_mentions_find(const mention_list *list, mention_role role, uint64_t hash)
{
    uint64_t number = wits_map_get(&list->by_key, key_of(role, hash));
    return number ? &list->entries.items[number - 1] : NULL;
}

mention_entry *wits_mentions_add(mention_list *list, mention_role role, const char *name, size_t length)
{
    if (length == 0 || length > LONGEST_MENTION)
        return NULL;
    heap *memory = list->names.memory;
    uint64_t hash = hash_bytes(name, length);
    mention_entry *known = wits_mentions_find(list, role, hash);
    if (known || list->is_partial)
        return known;
    uint32_t count = list->entries.count;
    bool has_room = count < MAX_MENTIONS && array_reserve(memory, &list->entries, count + 1);
    const char *copy = has_room ? wits_arena_copy_text(&list->names, name, length) : NULL;
    list->is_partial = !copy || !wits_map_put(memory, &list->by_key, key_of(role, hash), count + 1);
    if (list->is_partial)
        return NULL;
    list->entries.items[list->entries.count++] =
        (mention_entry){.name = copy, .hash = hash, .length = (uint32_t)length, .role = role};
    return &list->entries.items[count];
}

void wits_mentions_note(mention_list *list, mention_role role, const char *name)
{
    if (name)
        wits_mentions_add(list, role, name, strlen(name));
}

void wits_mentions_note_keys(mention_list *list, mention_role role, const wits_table *table)
{
    for (uint32_t i = 0; table && i < table->entries.count; i++)
        wits_mentions_note(list, role, wits_to_string(table_key_at(table, i), NULL));
}

/* The first place is kept, whatever the order in which places are met. */
void wits_mentions_locate(mention_entry *entry, const char *file, uint32_t line, bool stock)
{
    if (!entry)
        return;
    entry->is_stock |= stock;
    if (!file || (stock && entry->in_project))
        return;
    int order = entry->file && entry->in_project == !stock ? strcmp(file, entry->file) : -1;
    if (order < 0 || (order == 0 && line < entry->line)) {
        entry->file = file;
        entry->line = line;
        entry->in_project = !stock;
    }
}

void wits_mentions_dispose(mention_list *list)
{
    heap *memory = list->names.memory;
    array_free(memory, &list->entries);
    wits_map_dispose(memory, &list->by_key);
    wits_arena_dispose(&list->names);
    *list = (mention_list){.names.memory = memory};
}
