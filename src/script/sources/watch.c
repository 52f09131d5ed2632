/* Watching: noticing that a script, or a sheet that the scripts asked for, was saved.
 *
 * Each look sums a hash of every script's name and content. A file is read again only while its stamp is new, so a
 * look at files that nobody is editing costs one status call each. */
#include "script/sources/watch.h"

#include "script/sources/sheets.h"
#include "script/sources/walk.h"
#include "support/clock.h"
#include "support/hash.h"
#include "support/map.h"

enum {
    /* Microseconds, of real time or game time. A change is reported when two looks in a row agree on it. */
    LOOK_INTERVAL = 40000,
    /* Microseconds, likewise. Where ticks are this far apart, waiting for the second look would take too long. */
    LONG_GAP = 100000,
    /* Microseconds of real time. Some file systems round times to two seconds, so a second save can keep the stamp. */
    STAMP_DOUBT = 2500000
};

typedef struct watched_file {
    uint64_t key; /* a hash of its name, never zero */
    uint64_t stamp, content;
    micros stamped_at; /* when the stamp was first seen */
    bool trusted;      /* read after the doubt had passed, so the same stamp means the same content */
    bool present;      /* in the look that is under way */
} watched_file;

/* The sheets are summed apart, since each load changes which of them count. */
typedef struct sums {
    uint64_t scripts, sheets;
} sums;

struct script_watch {
    script_walk walk;
    ARRAY(watched_file) files;
    map positions;               /* key to index in `files`, plus one */
    micros real_time, game_time; /* of the latest look */
    sums sum;                    /* of the look that is under way */
    sums latest, reported;
    arena names;               /* holds `sheets` */
    const script_file *sheets; /* only their paths and names */
    uint32_t sheet_count;
};

static bool sums_differ(sums a, sums b)
{
    return a.scripts != b.scripts || a.sheets != b.sheets;
}

static uint64_t key_of(const char *name)
{
    return hash_bytes(name, strlen(name)) | 1;
}

static micros real_time(void)
{
    return (micros)(wits_clock_nanoseconds() / 1000);
}

static watched_file *find_or_add(script_watch *watch, uint64_t key)
{
    uint64_t position = wits_map_get(&watch->positions, key);
    if (position)
        return &watch->files.items[position - 1];
    heap *memory = watch->walk.memory;
    if (!array_reserve(memory, &watch->files, (size_t)watch->files.count + 1) ||
        !wits_map_put(memory, &watch->positions, key, watch->files.count + 1))
        return NULL;
    watched_file *file = &watch->files.items[watch->files.count++];
    *file = (watched_file){.key = key, .stamped_at = watch->real_time};
    return file;
}

/* The file's entry, which has to be read again unless it is trusted. NULL when out of memory. */
static watched_file *check_stamp(script_watch *watch, const char *name, uint64_t stamp)
{
    watched_file *file = find_or_add(watch, key_of(name));
    if (!file) {
        watch->walk.out_of_memory = true;
        return NULL;
    }
    file->present = true;
    if (file->stamp != stamp) {
        file->stamp = stamp;
        file->stamped_at = watch->real_time;
        file->trusted = false;
    }
    return file;
}

static void note_content(const script_watch *watch, watched_file *file, const found_script *read)
{
    file->content = wits_sheets_hash(read->bytes, read->length);
    file->trusted = read->on_disk && watch->real_time - file->stamped_at > STAMP_DOUBT;
}

static void look_at_script(script_walk *walk, found_script *script)
{
    script_watch *watch = walk->context;
    watched_file *file = check_stamp(watch, script->name, script->stamp);
    if (!file || (!file->trusted && !wits_walk_read(walk, script)))
        return;
    if (!file->trusted)
        note_content(watch, file, script);
    watch->sum.scripts += hash_combine(file->key, file->content);
}

static void look_at_packed_sheet(script_walk *walk, found_script *found)
{
    script_watch *watch = walk->context;
    for (uint32_t i = 0; i < watch->sheet_count && found->length <= MOST_SHEET_BYTES; i++)
        if (strcmp(watch->sheets[i].module, found->name) == 0)
            watch->sum.sheets += hash_combine(key_of(found->name), wits_sheets_hash(found->bytes, found->length));
}

/* One that cannot be read adds nothing to the sum. */
static void look_at_sheet_on_disk(script_watch *watch, const script_file *wanted)
{
    script_walk *walk = &watch->walk;
    disk_entry entry = {0};
    disk_result result = wits_disk_inspect(walk->memory, wanted->path, &entry);
    watched_file *file = result == DISK_OK ? check_stamp(watch, wanted->module, entry.stamp) : NULL;
    if (file && !file->trusted &&
        (result = wits_disk_read(walk->memory, wanted->path, MOST_SHEET_BYTES, &walk->content)) == DISK_OK)
        note_content(watch, file,
                     &(found_script){.on_disk = true,
                                     .bytes = walk->content.items ? walk->content.items : "",
                                     .length = walk->content.count});
    walk->out_of_memory |= result == DISK_OUT_OF_MEMORY;
    if (file && result == DISK_OK)
        watch->sum.sheets += hash_combine(file->key, file->content);
}

/* A fault counts as content, so that its coming and its going are each reported. */
static void look_at_fault(script_walk *walk, const char *path, const char *reason)
{
    script_watch *watch = walk->context;
    watch->sum.scripts += hash_combine(hash_bytes(path, strlen(path)), hash_bytes(reason, strlen(reason)));
}

static void forget_absent_files(script_watch *watch)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < watch->files.count; i++) {
        watched_file file = watch->files.items[i];
        if (!file.present) {
            wits_map_remove(&watch->positions, file.key);
            continue;
        }
        if (kept != i)
            wits_map_put(watch->walk.memory, &watch->positions, file.key, kept + 1);
        file.present = false;
        watch->files.items[kept++] = file;
    }
    watch->files.count = kept;
}

/* False when out of memory, and the look then counts for nothing. */
static bool look(script_watch *watch)
{
    watch->real_time = real_time();
    watch->sum = (sums){0};
    wits_walk_run(&watch->walk);
    for (uint32_t i = 0; i < watch->sheet_count && !watch->walk.origin->read; i++)
        look_at_sheet_on_disk(watch, &watch->sheets[i]);
    forget_absent_files(watch);
    if (watch->walk.out_of_memory)
        return false;
    watch->latest = watch->sum;
    return true;
}

script_watch *wits_watch_create(heap *memory, const script_origin *origin)
{
    script_watch *watch = wits_heap_zalloc(memory, sizeof *watch);
    if (!watch)
        return NULL;
    watch->walk = (script_walk){.memory = memory,
                                .origin = origin,
                                .found = look_at_script,
                                .found_sheet = look_at_packed_sheet,
                                .fault = look_at_fault,
                                .context = watch};
    if (!look(watch)) {
        wits_watch_destroy(watch);
        return NULL;
    }
    watch->reported = watch->latest;
    return watch;
}

void wits_watch_destroy(script_watch *watch)
{
    if (!watch)
        return;
    heap *memory = watch->walk.memory;
    wits_walk_dispose(&watch->walk);
    array_free(memory, &watch->files);
    wits_map_dispose(memory, &watch->positions);
    wits_arena_dispose(&watch->names);
    wits_heap_free(memory, watch, sizeof *watch);
}

bool wits_watch_follow_sheets(script_watch *watch, const sheet_set *sheets)
{
    arena names = {.memory = watch->walk.memory};
    script_file *list = sheets->asked ? wits_arena_alloc(&names, sheets->asked_count, sizeof *list) : NULL;
    uint32_t count = 0;
    uint64_t sum = 0;
    for (const sheet_entry *each = sheets->asked; list && each; each = each->next_asked, count++) {
        const script_file *file = &each->file;
        if (!(list[count].path = wits_arena_copy_text(&names, file->path, strlen(file->path))) ||
            !(list[count].module = wits_arena_copy_text(&names, file->module, strlen(file->module))))
            break;
        sum += each->content ? hash_combine(key_of(file->module), each->content) : 0;
    }
    if (count < sheets->asked_count) {
        wits_arena_dispose(&names);
        return false;
    }
    wits_arena_dispose(&watch->names);
    watch->names = names;
    watch->sheets = list;
    watch->sheet_count = count;
    watch->latest.sheets = watch->reported.sheets = sum;
    return true;
}

static bool is_due(const script_watch *watch, micros game_time)
{
    /* Game time goes back when a save is loaded. */
    return game_time < watch->game_time || game_time - watch->game_time >= LOOK_INTERVAL ||
           real_time() - watch->real_time >= LOOK_INTERVAL;
}

bool wits_watch_poll(script_watch *watch, micros game_time)
{
    if (!is_due(watch, game_time))
        return false;
    bool cannot_wait = game_time - watch->game_time >= LONG_GAP || real_time() - watch->real_time >= LONG_GAP;
    watch->game_time = game_time;
    sums before = watch->latest;
    if (!look(watch) || (sums_differ(watch->latest, before) && !cannot_wait) ||
        !sums_differ(watch->latest, watch->reported))
        return false;
    watch->reported = watch->latest;
    return true;
}

uint64_t wits_watch_version(const script_watch *watch)
{
    return hash_combine(watch->latest.scripts, watch->latest.sheets) | 1;
}

bool wits_watch_is_unsure(const script_watch *watch)
{
    return sums_differ(watch->latest, watch->reported);
}

void wits_watch_catch_up(script_watch *watch)
{
    if (look(watch))
        watch->reported = watch->latest;
}
