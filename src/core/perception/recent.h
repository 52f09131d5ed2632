/* The latest looks and noises, kept so that they can be explained afterwards. Nothing here decides anything, and none
 * of it is saved. */
#ifndef WITS_PERCEPTION_RECENT_H
#define WITS_PERCEPTION_RECENT_H

#include "core/base/ids.h"
#include "core/blackboard/blackboard.h"

enum {
    RECENT_LOOKS = 256,
    RECENT_NOISES = 64,
    RECENT_LISTENERS = 256
};

/* The result of a check. The masks have a bit for each sample point. */
typedef struct past_look {
    wits_id agent, subject;
    wits_vec3 eye, position;
    micros at;
    double light; /* 1 if the game was not asked */
    uint8_t answered, clear;
    bool is_unanswered; /* the wait for one of its rays was given up */
} past_look;

typedef enum hearing_outcome {
    HEARING_HEARD,
    HEARING_OWN,
    HEARING_INACTIVE,
    HEARING_ALLY,      /* its kind is ignored when an ally makes it */
    HEARING_AFTERMATH, /* it arrives, but it is an ally's and a threat has just ended */
    HEARING_OUT_OF_REACH
} hearing_outcome;

/* What one agent made of one noise. */
typedef struct listening {
    wits_id agent;
    wits_vec3 position;
    double reach, distance; /* metres that the noise carries to this agent, and that it had to travel */
    hearing_outcome outcome;
} listening;

typedef struct past_noise {
    wits_id source;
    wits_vec3 position;
    micros at;
    double radius;
    uint64_t first_listener,
        end_listener; /* counts of `listeners`: the agents that were near enough to be considered */
    symbol kind;
    bool is_merged;
} past_noise;

typedef struct recent_senses {
    past_look looks[RECENT_LOOKS];    /* by a hash of the pair; a collision replaces the older */
    past_noise noises[RECENT_NOISES]; /* a ring, like the next */
    listening listeners[RECENT_LISTENERS];
    uint64_t noise_count, listener_count; /* ever added */
} recent_senses;

/* The entry for a pair, which may hold another pair's look. */
static inline past_look *recent_look(recent_senses *recent, wits_id agent, wits_id subject)
{
    return &recent->looks[(id_slot(agent) * 37 + id_slot(subject)) % RECENT_LOOKS];
}

static inline past_noise *recent_add_noise(recent_senses *recent, const memory *noise, double radius)
{
    past_noise *noted = &recent->noises[recent->noise_count++ % RECENT_NOISES];
    *noted = (past_noise){noise->source,          noise->position,        noise->sensed_at, radius,
                          recent->listener_count, recent->listener_count, noise->kind,      false};
    return noted;
}

static inline void recent_add_listener(recent_senses *recent, past_noise *noise, const listening *made)
{
    recent->listeners[recent->listener_count++ % RECENT_LISTENERS] = *made;
    noise->end_listener = recent->listener_count;
}

#endif
