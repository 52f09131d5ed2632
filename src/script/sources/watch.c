/* Watching: noticing that a script was saved.
 *
 * Each look sums a hash of every script's name and content. A file is read again only while its stamp is new, so a
 * look at files that nobody is editing costs one status call each. */
#include "script/sources/watch.h"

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

struct script_watch {
    script_walk walk;
    ARRAY(watched_file) files;
    map positions;               /* key to index in `files`, plus one */
    micros real_time, game_time; /* of the latest look */
    uint64_t sum;                /* of the look that is under way */
    uint64_t latest, reported;   /* sums */
};

static micros real_time(void)
{
    return (micros)(wits_clock_nanoseconds() / 1000);
}

/* Eight bytes at a time, since a pack is hashed whole on every look. */
static uint64_t hash_content(const found_script *script)
{
    uint64_t hash = script->length;
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= script->length; at += sizeof word) {
        memcpy(&word, script->bytes + at, sizeof word);
        hash = hash_combine(hash, word);
    }
    return hash_combine(hash, hash_bytes(script->bytes + at, script->length - at));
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

static void look_at_script(script_walk *walk, found_script *script)
{
    script_watch *watch = walk->context;
    watched_file *file = find_or_add(watch, hash_bytes(script->name, strlen(script->name)) | 1);
    if (!file) {
        walk->out_of_memory = true;
        return;
    }
    file->present = true;
    if (file->stamp != script->stamp) {
        file->stamp = script->stamp;
        file->stamped_at = watch->real_time;
        file->trusted = false;
    }
    if (!file->trusted) {
        if (!wits_walk_read(walk, script))
            return;
        file->content = hash_content(script);
        file->trusted = script->on_disk && watch->real_time - file->stamped_at > STAMP_DOUBT;
    }
    watch->sum += hash_combine(file->key, file->content);
}

/* A fault counts as content, so that its coming and its going are each reported. */
static void look_at_fault(script_walk *walk, const char *path, const char *reason)
{
    script_watch *watch = walk->context;
    watch->sum += hash_combine(hash_bytes(path, strlen(path)), hash_bytes(reason, strlen(reason)));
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
    watch->sum = 0;
    wits_walk_run(&watch->walk);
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
    watch->walk = (script_walk){
        .memory = memory, .origin = origin, .found = look_at_script, .fault = look_at_fault, .context = watch};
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
    wits_heap_free(memory, watch, sizeof *watch);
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
    uint64_t before = watch->latest;
    if (!look(watch) || (watch->latest != before && !cannot_wait) || watch->latest == watch->reported)
        return false;
    watch->reported = watch->latest;
    return true;
}

void wits_watch_catch_up(script_watch *watch)
{
    if (look(watch))
        watch->reported = watch->latest;
}
