/* What the scripts have printed lately.
 *
 * A print is a repeat if its site printed the same words the last time that it printed at all. So a `cost` that prints
 * one line for each argument at every think is folded, but a value that goes from A to B and back shows three lines. */
#include "core/base/prints.h"

#include "support/hash.h"
#include "support/utf8.h"

static printed *entry_at(const print_log *log, uint64_t number)
{
    return number ? &log->ring.items[(number - 1) % PRINTS_KEPT] : NULL;
}

static void drop(print_log *log, uint64_t number)
{
    printed *entry = entry_at(log, number);
    if (!entry->words)
        return;
    if (wits_map_get(&log->by_key, entry->key) == number)
        wits_map_remove(&log->by_key, entry->key);
    if (wits_map_get(&log->by_site, entry->site) == number)
        wits_map_remove(&log->by_site, entry->site);
    wits_string_release(log->memory, entry->words);
    wits_string_release(log->memory, entry->file);
    wits_string_release(log->memory, entry->name);
    *entry = (printed){0};
}

static uint64_t oldest_of(const print_log *log)
{
    return log->latest - log->ring.count + 1;
}

/* Shares the entry's strings. */
static void append(print_log *log, printed entry)
{
    if (log->ring.count < PRINTS_KEPT && !array_push(log->memory, &log->ring, (printed){0}))
        return;
    wits_string_share(entry.words);
    wits_string_share(entry.file);
    wits_string_share(entry.name);
    if (log->latest >= PRINTS_KEPT)
        drop(log, log->latest + 1 - PRINTS_KEPT);
    *entry_at(log, ++log->latest) = entry;
    wits_map_put(log->memory, &log->by_key, entry.key, log->latest);
    wits_map_put(log->memory, &log->by_site, entry.site, log->latest);
}

static bool is_power_of_ten(uint64_t count)
{
    while (count % 10 == 0)
        count /= 10;
    return count == 1;
}

/* A reader that has seen an entry sees it again at 10 repeats, at 100, and so on. */
static void repeat(print_log *log, uint64_t number, micros now, micros site_before)
{
    printed *entry = entry_at(log, number);
    entry->count++;
    entry->last = now;
    entry->site_before = site_before;
    wits_map_put(log->memory, &log->by_site, entry->site, number);
    if (!is_power_of_ten(entry->count))
        return;
    uint64_t latest = log->latest;
    append(log, *entry);
    if (log->latest != latest && number >= oldest_of(log))
        drop(log, number);
}

void wits_prints_add(print_log *log, const scene_state *scene, wits_id agent, const char *file, uint32_t line,
                     const char *words)
{
    char cut[LONGEST_PRINT + sizeof "..."];
    if (strlen(words) > LONGEST_PRINT) {
        wits_format(cut, sizeof cut, "%.*s...", (int)wits_utf8_whole(words, LONGEST_PRINT), words);
        words = cut;
    }
    uint64_t site = hash_combine(hash_combine(file ? hash_bytes(file, strlen(file)) : 0, line), agent) | 1;
    uint64_t key = hash_combine(site, hash_bytes(words, strlen(words))) | 1;
    const printed *neighbour = entry_at(log, wits_map_get(&log->by_site, site));
    micros now = scene->now;
    micros site_before = !neighbour ? now : neighbour->last < now ? neighbour->last : neighbour->site_before;
    uint64_t same = wits_map_get(&log->by_key, key);
    if (same && entry_at(log, same)->last >= site_before) {
        repeat(log, same, now, site_before);
        return;
    }
    text name = {.memory = log->memory};
    if (agent)
        wits_scene_write_value(scene, wits_reference(agent), &name);
    printed entry = {.words = wits_string_copy(log->memory, words),
                     .file = wits_string_copy(log->memory, file),
                     .name = wits_string_copy(log->memory, name.characters),
                     .line = line,
                     .agent = agent,
                     .key = key,
                     .site = site,
                     .count = 1,
                     .first = now,
                     .last = now,
                     .site_before = site_before};
    if (entry.words)
        append(log, entry);
    wits_string_release(log->memory, entry.words);
    wits_string_release(log->memory, entry.file);
    wits_string_release(log->memory, entry.name);
    wits_text_dispose(&name);
}

void wits_prints_start_over(print_log *log, micros now)
{
    wits_map_dispose(log->memory, &log->by_key);
    wits_map_dispose(log->memory, &log->by_site);
    for (uint64_t number = oldest_of(log); number <= log->latest; number++)
        if (entry_at(log, number)->last > now)
            drop(log, number);
}

void wits_prints_describe(const print_log *log, uint64_t after, wits_table *out)
{
    uint64_t missed = after < oldest_of(log) - 1 ? oldest_of(log) - 1 - after : 0;
    wits_table_add(out, "latest", wits_integer((int64_t)log->latest));
    wits_table_add(out, "missed", wits_integer((int64_t)missed));
    wits_table *list = wits_table_add_table(out, "prints");
    for (uint64_t number = after + missed; number < log->latest;) {
        const printed *entry = entry_at(log, ++number);
        if (!entry->words)
            continue;
        wits_table *row = wits_table_add_table(list, NULL);
        wits_table_add(row, "text", wits_string(entry->words));
        wits_table_add(row, "file", value_from_string(entry->file));
        wits_table_add(row, "line", entry->file ? wits_integer(entry->line) : wits_nil());
        wits_table_add(row, "agent", value_from_id(entry->agent));
        wits_table_add(row, "name", value_from_string(entry->name));
        wits_table_add(row, "count", wits_integer((int64_t)entry->count));
        wits_table_add(row, "since", wits_number(seconds_from(entry->first)));
        wits_table_add(row, "time", wits_number(seconds_from(entry->last)));
    }
}

void wits_prints_dispose(print_log *log)
{
    wits_prints_start_over(log, -1);
    array_free(log->memory, &log->ring);
}
