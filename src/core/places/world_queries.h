/* World queries (raycasts and path costs): queued, sent to the game within a budget, and cached with their answers. */
#ifndef WITS_PLACES_WORLD_QUERIES_H
#define WITS_PLACES_WORLD_QUERIES_H

#include "core/base/scene.h"
#include "support/hash.h"

typedef enum question_state {
    QUESTION_FREE,
    QUESTION_CURRENT,
    QUESTION_OUTDATED,
    QUESTION_WAITING,
    QUESTION_SENT,
    QUESTION_STATE_COUNT
} question_state;

/* What scripts have read of a path's answer. */
typedef enum path_reader {
    READ_COST = 1,
    READ_ROUTE = 2, /* only whether there is one */
    READ_GUESS = 4  /* a plan counts on the straight line, because there has been no answer yet */
} path_reader;

enum {
    MAX_PATH_REFUSALS = 4,
    QUESTIONS_PER_PAGE = 32
};

/* The start of a ray_question or a path_question. An agent has dozens, so they are packed closely. */
typedef struct question {
    uint64_t key;
    micros used;
    uint32_t serial; /* of the ticket */
    uint8_t state;
    bool answered; /* at least once */
    union {
        struct {
            uint8_t readers;  /* path_reader flags */
            uint8_t refusals; /* answers in a row that there is no route, up to MAX_PATH_REFUSALS */
        } path;
        struct {
            uint8_t kind; /* a wits_ray_kind */
            bool clear;   /* the latest answer, or else the guess that the agent is using */
        } ray;
    } as;
    micros asked;
    wits_vec3 from, to;
    wits_id agent;
} question;

typedef struct ray_question {
    question common;
    wits_id target;
} ray_question;

typedef struct path_question {
    question common;
    double detour;    /* what the walk adds to the straight line: zero until the game answers */
    uint32_t hazards; /* a hash of those that the agent knew of */
    double penalty;
    wits_vec3 threat;
} path_question;

static inline ray_question *as_ray(question *entry)
{
    return (ray_question *)entry;
}

static inline path_question *as_path(question *entry)
{
    return (path_question *)entry;
}

typedef struct questions {
    scene_state *scene;
    id_sort sort;    /* of the tickets */
    micros kept_for; /* an answer that nobody reads for so long is forgotten */
    size_t entry_size;
    ARRAY(char *) pages; /* so that growing neither copies the entries nor leaves much room unused */
    uint32_t count;      /* of entries, free ones too */
    slot_list by_key;    /* a hash table with linear probing: each holds a slot and some bits of its key, or 0 */
    uint32_t indexed;    /* how many are in `by_key` */
    slot_list free_entries;
    slot_list waiting;           /* entries to ask about, oldest first */
    ARRAY(wits_id) contradicted; /* agents whose guess an answer has contradicted; the reader empties it */
    uint32_t per_tick, allowance;
    uint32_t swept;   /* the entry that the sweep for unused ones has reached */
    uint64_t guesses; /* how often there has been no current answer to give */
    uint64_t sent;    /* how many have gone to the game */
} questions;

void wits_questions_dispose(questions *all);

static inline question *questions_at(const questions *all, uint32_t slot)
{
    WITS_ASSERT(slot < all->count);
    return (question *)(void *)(all->pages.items[slot / QUESTIONS_PER_PAGE] +
                                slot % QUESTIONS_PER_PAGE * all->entry_size);
}

/* Of a question that is not free. */
uint32_t wits_questions_slot(const questions *all, const question *entry);
/* These two are false when out of memory. The first appends a zeroed entry. The second lets one be found by its key,
 * which no other has. */
bool wits_questions_extend(questions *all);
bool wits_questions_index(questions *all, uint32_t slot);

/* The start of a key that depends on where the agent is. A teleport changes it, so that no answer from before one is
 * used. */
static inline uint64_t question_asker(const scene_state *scene, wits_id agent)
{
    uint8_t teleports = objects_find(&scene->objects, agent)->teleports;
    return teleports ? hash_combine(agent, teleports) : agent;
}

/* Adds to a key the cell that a point is in, so that points close together share an answer. */
static inline uint64_t question_key(uint64_t key, wits_vec3 point, double cell_metres)
{
    key = hash_combine(key, (uint64_t)round_down(point.x / cell_metres));
    key = hash_combine(key, (uint64_t)round_down(point.y / cell_metres));
    return hash_combine(key, (uint64_t)round_down(point.z / cell_metres));
}

/* The question with this key, which is made if it is new. NULL when it would have to be made while the scene is being
 * observed, and when out of memory. */
question *wits_questions_find(questions *all, uint64_t key, wits_id agent);
/* The same, but never makes one. */
question *wits_questions_held(const questions *all, uint64_t key);
/* Queues the question if it needs asking, which an answered one does once it is `stale`. If so, returns true, and the
 * caller fills in what to ask. */
bool wits_questions_renew(questions *all, question *entry, bool stale);

/* Resets the tick's budget, and forgets answers that nobody reads. */
void wits_questions_begin_tick(questions *all);
/* How many may be sent now. Read each by its position in the queue, and then drop them all from it. */
uint32_t wits_questions_due(const questions *all);
question *wits_questions_take(questions *all, uint32_t place, wits_id *ticket);
void wits_questions_drop(questions *all, uint32_t count);

/* Marks the question of a ticket as answered, and returns it. NULL for a ticket that is not awaited. */
question *wits_questions_settle(questions *all, wits_id ticket);
/* Stops waiting for the pending answers. Each agent that asked is woken, and asks again. */
void wits_questions_ask_again(questions *all);
void wits_questions_surprise(questions *all, wits_id agent);

#endif
