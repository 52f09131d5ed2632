/* The state of perception, and the functions that its files share. Nothing outside this folder includes it.
 *
 * The invariant: what nobody perceives has no effect. It takes no id, no place in a queue and no share of a budget from
 * anything that is perceived. */
#ifndef WITS_PERCEPTION_STATE_H
#define WITS_PERCEPTION_STATE_H

#include "core/perception/beliefs.h"
#include "core/perception/inputs.h"
#include "core/perception/recent.h"

/* One enemy whose detection meter is not empty. */
typedef struct sighting {
    wits_id subject;
    wits_id glimpse;    /* the memory of having glimpsed the enemy, or WITS_NONE */
    wits_vec3 position; /* at `seen_at` */
    micros seen_at;
    micros checked_at; /* when the enemy was last seen, or found to be gone; older results are ignored */
    micros drained_at;
    double meter;
    float speed;       /* metres a second, at `seen_at`; only explanations read it, and it is not saved */
    uint8_t points;    /* as bits: the sample points to look at next */
    uint8_t teleports; /* the subject's count at `seen_at` */
    bool in_sight;
    bool detected; /* in sight, with a meter that has been full */
    bool engaged;  /* saw_enemy has been raised, and lost_enemy has not */
} sighting;

/* What an agent has learnt about a place, which of an object's changes it has noticed, and its own relation to it. */
typedef struct known_object {
    wits_id id;
    wits_table *props; /* a shared reference; may be NULL */
    uint64_t as_of;    /* the number of the check that `props` came from; older answers are ignored */
    uint32_t noticed_change;
    uint32_t witnessed_change; /* the agent had the doer in view when this one was made */
    bool seen;
    uint8_t relation; /* a wits_relation plus one, which overrides the teams'; 0 for none */
} known_object;

enum {
    SHARED_CAPACITY = 64 /* memories on the board of a group or a team */
};

struct archive;

typedef struct awareness {
    symbol name;   /* of the level, which outlives a reload */
    symbol parked; /* the level that a reload took away, until the level next changes; 0 for none */
    uint32_t level;
    double alarm;
    micros raised_at, updated_at;
    micros rising_since; /* MICROS_FOREVER unless a higher level is waiting out its delay */
    wits_id cause;       /* the memory that last raised the alarm, or WITS_NONE */
    bool has_evidence;
    wits_id suspect;     /* the enemy behind its latest alarm, or WITS_NONE; the memory of it may have faded */
    symbol suspect_team; /* 0 when there is none */
    micros quiet_until;  /* after a threat has ended, the last of its allies' gunfire is ignored until then */
} awareness;

/* What every tick reads comes first, and then what every read of a belief does, so that they share cache lines. */
typedef struct observer {
    micros look_at;
    micros upkeep_at; /* the earliest time at which a scheduled update, a sensor or the inbox needs attention */
    ARRAY(memory) inbox;
    wits_id id;
    const senses_def *def;
    wits_id target;
    bool off_screen;
    bool asleep;            /* suspended or a body, and its sightings have been cleared */
    bool must_choose;       /* its contacts have changed since it picked a target */
    bool must_revise;       /* its team or a relation has changed since it classed its memories */
    bool has_own_relations; /* one of `known_objects` may have a relation */
    blackboard board;
    awareness aware;
    uint64_t group;
    micros beat_at, glance_at, sweep_at, sensors_at, report_at;
    micros looked_at, swept_at, sensors_ran_at;
    uint32_t looks;
    double rate;
    wits_vec3 aim; /* the direction of the line of fire that it watches */
    micros aims_until;
    ARRAY(sighting) sightings;
    uint64_t sighted;                  /* derived: covers the sighting_bit of every sighting */
    wits_vec3 checked_in;              /* where its group last heard from it */
    ARRAY(known_object) known_objects; /* by id */
} observer;

/* What there is to perceive about an object, besides its pose and props. What a look reads comes first. */
typedef struct presence {
    observer *mind; /* NULL unless it is an agent */
    wits_aspect aspect;
    symbol stance;
    double visibility;
    ARRAY(wits_vec3) points; /* the game's own sample points */
    wits_table *first_props; /* a shared reference to a place's props at its first update, which every agent knows */
    struct {
        symbol kind, by_team;
        uint32_t count;
        wits_id by;
        wits_id id; /* WITS_NONE until someone notices it */
        micros at;
    } change;
    micros aspect_since;
    bool is_settled; /* a place has had its first update */
    struct {
        symbol kind;
        wits_id id;
        micros at;
        wits_vec3 position; /* of the first of a series */
    } noise;                /* its latest that anyone heard */
} presence;

typedef enum check_purpose {
    CHECK_ENEMY,
    CHECK_THING, /* an ally, a neutral, a body or a hazard */
    CHECK_PLACE,
    CHECK_CHANGE,
    CHECK_PURPOSE_COUNT
} check_purpose;

/* One visibility check, with the true state at the time that it was made. The masks have a bit for each sample
 * point. */
typedef struct check {
    uint64_t number;
    wits_id agent, subject;
    wits_vec3 eye, position;
    bearing where;
    micros asked_at;
    micros since;      /* the observer's look before this one */
    wits_table *props; /* a shared reference; read it with check_props */
    symbol team;
    uint32_t change;
    uint8_t purpose, aspect, teleports;
    uint8_t all, wanted, sent, answered, clear;
    bool is_fresh;  /* no answer has been waited for yet, so `props` has not been taken */
    bool fell;      /* the subject was in sight until it became a body, so it is looked for where it stood */
    bool spare;     /* beyond the look's share of the budget: cast only if rays are left over */
    bool cancelled; /* to be dropped without a verdict */
} check;

typedef struct ray_queue {
    ARRAY(check) checks; /* by number */
    ARRAY(wits_ray) batch;
    slot_list askers; /* for each ray of the batch, its check's index */
    uint64_t next_number;
    uint32_t per_tick;
    uint32_t room;         /* rays that may still be cast in this tick */
    uint32_t credit;       /* the same, less the shares for strangers that looks were charged and did not use */
    uint32_t spare_checks; /* asked in this tick */
    bool ran_short;        /* someone who was due to look in the last tick is still waiting */
} ray_queue;

typedef struct waiting_noise {
    memory heard; /* without an id until someone hears it */
    double radius;
} waiting_noise;

typedef struct report {
    micros arrives_at;
    audience to;
    memory content;
} report;

typedef struct absence {
    memory missed; /* without an id until someone notices */
    micros since;
} absence;

typedef struct group {
    uint64_t number;
    ARRAY(wits_id) members;
    ARRAY(absence) absences;
    blackboard board;
} group;

typedef struct team_board {
    symbol team;
    blackboard board;
} team_board;

/* The notices that no memory type names. */
typedef enum topic {
    TOPIC_LOST_ENEMY,
    TOPIC_SENSED_ENEMY,
    TOPIC_ENEMY_DOWN,
    TOPIC_ALLY_DOWN,
    TOPIC_TOLD,
    TOPIC_ALARM_ROSE,
    TOPIC_ALARM_FELL,
    TOPIC_TARGET_CHANGED,
    TOPIC_TARGET_HID,
    TOPIC_TARGET_SHOWED,
    TOPIC_SAW_PLACE,
    TOPIC_REMEMBERED,
    TOPIC_THREAT_OVER,
    TOPIC_COUNT
} topic;

/* The keys of the context of a notice about a memory, in alphabetical order. */
typedef enum context_key {
    KEY_AGAIN,
    KEY_ALLIED,
    KEY_DISTANCE,
    KEY_KIND,
    KEY_OBJECT,
    KEY_STRENGTH,
    KEY_TELLER,
    KEY_TYPE,
    KEY_VISIBLE,
    KEY_COUNT
} context_key;

typedef struct perception_counts {
    uint64_t looks, rays, skipped_rays, unanswered_rays, noises, reports;
    uint64_t crowded_looks, merged_noises, merged_reports;
    micros worst_delay;
} perception_counts;

typedef ARRAY(uint64_t) key_list;

/* It lasts for one stage of an update, so none of it is saved. */
typedef struct crowd_state {
    ARRAY(struct crowd) cells; /* the packed ones that have been looked at */
    map by_cell;               /* by the slot that stands for a cell: its place among those, plus one */
    key_list members;
    slot_list packed, bodies; /* scratch */
    int64_t listeners_left;   /* how many more listeners noises and reports may reach before they are merged */
    map spread;               /* the kinds of noise and report that have spread since then */
} crowd_state;

/* The impact of a type and a kind of memory, so that it is not worked out again for each agent that a noise reaches. */
typedef struct cached_impact {
    symbol type, kind;
    impact effect;
} cached_impact;

struct perception {
    scene_state *scene;
    const perception_rules *rules;
    symbol difficulty_name;
    const difficulty_def *difficulty;
    symbol topics[TOPIC_COUNT];
    wits_table *context_keys;   /* has each context_key */
    ARRAY(presence) presences;  /* by slot */
    ARRAY(observer *) roster;   /* by slot, without gaps */
    uint64_t memory_count;      /* ids given out */
    micros elapsed;             /* in this update */
    uint32_t next_reader;       /* in the roster: whose inbox is read first */
    bool relations_changed;     /* since the last update */
    bool has_mail;              /* some inbox may have entries */
    double max_hearing;         /* the largest factor that anyone's senses and levels allow */
    bool places_changed;        /* so the next two have to be measured again */
    double widest_place;        /* metres; negative when there is none */
    double widest_hiding_place; /* the same, of those that set an exposure */
    bool places_sorted;         /* since then; it is not saved, and decides nothing */
    ray_queue rays;
    acoustics sound;
    crowd_state crowds;
    ARRAY(waiting_noise) noises;
    ARRAY(report) reports;
    uint32_t arrived_reports; /* of those, how many only wait to be swept up */
    ARRAY(group) groups;
    map group_index; /* by number, plus one */
    ARRAY(team_board) teams;
    slot_list nearby; /* scratch, like the next two */
    key_list queue, strangers;
    cached_impact impacts[16]; /* by a hash; cleared with new rules */
    perception_counts counts;
    recent_senses recent;
};

static inline presence *presence_of(const perception *senses, wits_id id)
{
    return &senses->presences.items[id_slot(id)];
}

/* NULL for anything but a live agent who has been given senses. */
static inline observer *observer_of(const perception *senses, wits_id id)
{
    observer *self = id_slot(id) < senses->presences.count ? presence_of(senses, id)->mind : NULL;
    return self && self->id == id && self->def ? self : NULL;
}

/* For work that reads most of what an agent believes. */
static inline void observer_prefetch(const observer *self)
{
    prefetch(self, sizeof *self);
    array_prefetch(&self->board.memories);
    array_prefetch(&self->sightings);
}

/* `id` is live. */
static inline const object *object_at(const perception *senses, wits_id id)
{
    return &senses->scene->objects.slots.items[id_slot(id)];
}

static inline const object *body_of(const perception *senses, const observer *self)
{
    return object_at(senses, self->id);
}

static inline const stance_def *wits_sight_stance(const perception *senses, wits_id id)
{
    const perception_rules *rules = senses->rules;
    symbol name = presence_of(senses, id)->stance;
    const stance_def *stance = name ? RULES_NAMED(rules->stances, rules->stance_count, name) : NULL;
    return stance ? stance : &rules->stances[0];
}

static inline uint64_t sighting_bit(wits_id subject)
{
    return UINT64_C(1) << subject % 64;
}

static inline sighting *wits_sight_find(const observer *self, wits_id subject)
{
    if (!(self->sighted & sighting_bit(subject)))
        return NULL;
    for (uint32_t i = 0; i < self->sightings.count; i++)
        if (self->sightings.items[i].subject == subject)
            return &self->sightings.items[i];
    return NULL;
}

static inline bool can_perceive(const perception *senses, const observer *self)
{
    return self->def && !body_of(senses, self)->suspended && presence_of(senses, self->id)->aspect != WITS_ASPECT_BODY;
}

/* The agent's own relation to an object, plus one; 0 if it has none. It is in known_places.c. */
unsigned wits_known_objects_relation(const observer *self, wits_id id);

/* `team` is the one that `who` is believed to be on. Either may be zero. */
static inline wits_relation relation_to(const perception *senses, const observer *self, wits_id who, symbol team)
{
    unsigned own = self->has_own_relations ? wits_known_objects_relation(self, who) : 0;
    return own ? (wits_relation)(own - 1)
               : wits_objects_relation(&senses->scene->objects, body_of(senses, self)->team, team);
}

static inline wits_relation relation_to_object(const perception *senses, const observer *self, const object *other)
{
    return relation_to(senses, self, other->id, other->team);
}

/* To the object that a memory is of, or else to its source. */
static inline wits_relation relation_to_memory(const perception *senses, const observer *self, const memory *known)
{
    wits_id who = known->category == MEMORY_MISSING ? known->about : known->source;
    return relation_to(senses, self, id_is(known->id, ID_OBJECT) ? known->id : who, known->team);
}

/* The class of a memory of someone who is alive. */
static inline memory_class class_for(wits_relation relation)
{
    if (relation == WITS_HOSTILE)
        return MEMORY_CONTACT;
    return relation == WITS_ALLIED ? MEMORY_ALLY : MEMORY_NEUTRAL;
}

SPECIALISED bool is_in_zone(const perception *senses, const observer *self, bearing where, double light)
{
    const sight_def *sight = &self->def->sight;
    return wits_zones_hold(sight->zones, sight->zone_count, where, senses->difficulty->sight, light);
}

/* Whether the agent is aiming, and someone there could step into its line of fire before the next glance. */
static inline bool is_near_line_of_fire(const perception *senses, const observer *self, wits_vec3 position)
{
    const double margin = 3.5, widening = 0.1; /* metres, and more for each metre ahead */
    if (self->aims_until <= senses->scene->now)
        return false;
    wits_vec3 offset = vec_sub(position, body_of(senses, self)->position);
    double ahead = vec_dot(offset, self->aim);
    double width = margin + widening * ahead;
    return ahead > -margin && vec_dot(offset, offset) - ahead * ahead < width * width;
}

/* Metres. An agent that aims is aware of an ally this close on any side, as it would be of footsteps. */
#define CLOSE_ALLY 3.0

static inline bool is_close_ally(const perception *senses, const observer *self, wits_id who, symbol team,
                                 wits_vec3 position)
{
    return self->aims_until > senses->scene->now &&
           vec_distance_squared(position, body_of(senses, self)->position) < CLOSE_ALLY * CLOSE_ALLY &&
           relation_to(senses, self, who, team) == WITS_ALLIED;
}

static inline bool is_lit_enough(const perception *senses, const observer *self, const check *asked, double light)
{
    return is_in_zone(senses, self, asked->where, light) ||
           (asked->purpose == CHECK_THING && is_close_ally(senses, self, asked->subject, asked->team, asked->position));
}

static inline bool is_last_of_the_gunfire(const perception *senses, const observer *self, const memory *news)
{
    return news->category == MEMORY_NOISE && senses->scene->now < self->aware.quiet_until &&
           relation_to_memory(senses, self, news) == WITS_ALLIED;
}

/* Metres within which someone is at a place. */
static inline double radius_of(const object *place)
{
    double radius = place->radius > 0 ? place->radius : place->traits.radius;
    return radius > 0 ? radius : 1;
}

static inline wits_id new_memory_id(perception *senses)
{
    return id_from_count(ID_MEMORY, ++senses->memory_count);
}

static inline micros scale_time(micros time, double factor)
{
    return time >= MICROS_FOREVER ? time : micros_from(seconds_from(time) * factor);
}

/* A delay scaled by the difficulty. Less than a turn becomes zero, or every reaction would cost a whole turn. */
static inline micros reaction_time(const perception *senses, micros delay)
{
    micros scaled = scale_time(delay, senses->difficulty->reaction);
    return senses->scene->turn_based && scaled < MICROS_PER_SECOND ? 0 : scaled;
}

static inline uint32_t count_points(unsigned points)
{
    uint32_t count = 0;
    for (; points; points &= points - 1)
        count++;
    return count;
}

/* False for a memory that has faded away, or whose object is gone. */
static inline bool memory_is_valid(const perception *senses, const memory *known)
{
    return memory_is_held(known, senses->scene->now) &&
           (id_is(known->id, ID_MEMORY) || objects_find(&senses->scene->objects, known->id));
}

/* NULL unless it is there and valid. */
static inline memory *find_valid_memory(const perception *senses, const blackboard *board, wits_id id)
{
    memory *known = wits_blackboard_find(board, id);
    return known && memory_is_valid(senses, known) ? known : NULL;
}

/* Whether a member of the agent's group is its enemy. A team that is hostile to itself can still form groups. */
static inline bool is_turncoat(const perception *senses, const observer *self, wits_id member, symbol team)
{
    return (team != body_of(senses, self)->team || wits_known_objects_relation(self, member)) &&
           relation_to(senses, self, member, team) == WITS_HOSTILE;
}

/* Whether a report or a shared memory comes from an enemy: a member of the agent's group who has changed sides. */
static inline bool is_from_enemy(const perception *senses, const observer *self, const memory *told)
{
    const object *teller = objects_find(&senses->scene->objects, told->teller);
    return teller && is_turncoat(senses, self, teller->id, teller->team);
}

/* The props of a check's subject, who exists, as they were when it was asked. */
static inline wits_table *check_props(const perception *senses, const check *asked)
{
    return asked->is_fresh ? object_at(senses, asked->subject)->props : asked->props;
}

/* Schedules the agent's upkeep for this update, or for the next if that stage is past. */
static inline void request_upkeep(observer *self)
{
    self->upkeep_at = 0;
}

/* The share of its own alarm that a repeated event adds. */
#define BUILD_UP 0.25

/* With `builds`, a repeat of the same alarm raises it further. `cause` may be WITS_NONE. */
static inline void wits_awareness_raise(const perception *senses, observer *self, double alarm, bool evidence,
                                        bool builds, wits_id cause)
{
    awareness *aware = &self->aware;
    /* Repeats build towards their own ceiling, so that no number of small noises starts a firefight. */
    double built = builds ? clamp(aware->alarm + alarm * BUILD_UP, 0, alarm * (2 - alarm)) : 0;
    double raised = built > alarm ? built : alarm;
    if (raised > aware->alarm || evidence > aware->has_evidence)
        request_upkeep(self);
    aware->has_evidence |= evidence;
    if (raised > 0 && raised >= aware->alarm) {
        aware->alarm = raised;
        aware->cause = cause;
        aware->raised_at = senses->scene->now;
    }
}

/* Each file calls only those above it. */

/* keys.c */
void wits_keys_sort(key_list *keys);

/* crowds.c */
/* No body may change from this call until the tick's last look. */
void wits_crowds_begin_looks(perception *senses);
/* Leaves in `nearby` the slots of the bodies that this look considers. Some may be suspended, or beyond `range`. */
void wits_crowds_find_bodies(perception *senses, const observer *self, double range);
/* Renews `listeners_left`, for a tick's noises or for its reports. */
void wits_crowds_begin_news(perception *senses);
/* Whether a noise or report is to be skipped, because the listener budget is spent and a similar one has since spread
 * from near `origin`. `team` is its source's. A `radius` of zero reaches everywhere. */
bool wits_crowds_is_repeat(perception *senses, const memory *news, symbol team, wits_vec3 origin, double radius);
void wits_crowds_dispose(perception *senses);

/* awareness.c */
void wits_awareness_update(perception *senses, observer *self);
/* After the agent's senses change, finds its awareness level among the new ones. */
void wits_awareness_adopt(observer *self);

/* threats.c */
/* Dismisses the noises and hits that came from one source, or from those of one team who are not hostile. Either may be
 * zero. */
void wits_threats_explain(const perception *senses, observer *self, wits_id source, symbol team);
/* The agent has learnt that an enemy is dead, or hostile no longer. `enemy` is WITS_NONE for one that it never saw. */
void wits_threats_resolve(perception *senses, observer *self, wits_id enemy, bool is_dead);

/* known_places.c */
/* The first is NULL if the agent does not know the object; the second, when out of memory. */
known_object *wits_known_objects_find(const observer *self, wits_id id);
known_object *wits_known_objects_make(const perception *senses, observer *self, wits_id id);
/* `as_of` is the number of the check that saw these props, so that a late result cannot overwrite newer ones. */
void wits_known_objects_learn_place(const perception *senses, observer *self, const object *place,
                                    const wits_table *props, uint64_t as_of);
/* What the agent believes a place's props to be. False if it does not know of the place. */
bool wits_known_objects_place_props(const perception *senses, const observer *self, const object *place,
                                    const wits_table **props);
bool wits_known_objects_place_is_news(const perception *senses, const observer *self, const object *place);
/* Returns whether the agent is at a place, and if so has it learn the place's props. */
bool wits_known_objects_touch(const perception *senses, observer *self, const object *place);
void wits_known_objects_touch_all(perception *senses, observer *self);
void wits_known_objects_forget_all(perception *senses, observer *self);
void wits_known_objects_measure_places(perception *senses);
/* Marks the places about which no agent could learn anything new. */
void wits_known_objects_sort_places(perception *senses);

/* groups.c */
void wits_memories_sweep(const perception *senses, blackboard *board);
/* Reports a memory if `as_type` is one that the agent reports automatically. */
void wits_reports_send_automatic(perception *senses, observer *self, const memory *known, symbol as_type);
/* These two are NULL when there is none. */
group *wits_groups_find(const perception *senses, uint64_t number);
blackboard *wits_groups_board(const perception *senses, const observer *self, board_choice which);
/* Puts a report on the agent's squad or team blackboard, unless that has a later one. */
void wits_groups_post(perception *senses, const observer *self, board_choice which, const memory *news);
void wits_groups_leave(perception *senses, observer *self);
void wits_groups_dispose(perception *senses);

/* targets.c */
void wits_targets_choose(perception *senses, observer *self);

/* memory_writes.c */
/* A first-hand memory of this moment, which still needs an id. */
memory wits_memories_draft(const perception *senses, memory_class category, symbol kind, wits_vec3 position);
/* Sets the priority and the lifetime from the rules. */
void wits_memories_apply_rules(const perception *senses, memory *known);
/* Writes a memory on the agent's blackboard and raises the alarm. A new one also raises its notice. NULL if it was not
 * kept. */
memory *wits_memories_store(perception *senses, observer *self, const memory *news);
/* Raises a notice about a memory, with its context and one more entry unless `key` is KEY_COUNT. */
void wits_memories_announce(perception *senses, const observer *self, symbol name, const memory *known, bool wakes,
                            context_key key, wits_value value);
/* Stores a memory of a check's subject, as seen. A `priority` of 0 is the rules'. */
memory *wits_memories_store_seen(perception *senses, observer *self, memory_class category, const check *asked,
                                 const wits_vec3 *velocity, float priority);

/* Reclasses a memory of someone by the agent's relation to it. Returns whether that changed it. */
bool wits_memories_reclass(const perception *senses, const observer *self, memory *known);
/* After a change of team or relation: reclasses the agent's memories. */
void wits_memories_revise(perception *senses, observer *self);
/* After a change of relation: reclasses the shared boards, and has every agent revise. */
void wits_memories_revise_all(perception *senses);

/* inbox.c */
/* Leaves a memory in the agent's inbox. */
void wits_inbox_deliver(perception *senses, observer *self, const memory *news);
void wits_inbox_read(perception *senses, observer *self);
void wits_inbox_read_all(perception *senses);
void wits_inbox_empty(perception *senses, observer *self);

/* absences.c */
/* Notes that a member has stopped answering, or answers again. */
void wits_absences_set_silent(perception *senses, const observer *self, bool silent);
/* Checks in, and misses those whose silence has grown too long since `since`. */
void wits_absences_check(perception *senses, observer *self, micros since);

/* sight.c */
/* The sighting that a new one would have to displace. The agent must have at least one. */
sighting *wits_sight_least_urgent(const perception *senses, const observer *self);
/* The light on a check's subject, and the exposure that a place gives it: negative for none. */
double wits_sight_light(perception *senses, const check *asked);
double wits_sight_shelter(perception *senses, const check *asked);
/* How well a check showed an enemy. */
typedef struct sight_of {
    double light, exposure;
    uint32_t needed; /* of the sample points */
} sight_of;
sight_of wits_sight_judge(const perception *senses, const check *asked, double light, double shelter);
/* The factors on how fast a zone fills the meter, besides the light. */
typedef struct meter_factors {
    double exposure, visibility, movement, awareness, difficulty;
} meter_factors;
meter_factors wits_sight_factors(const perception *senses, const observer *self, wits_id subject, double exposure,
                                 double speed);
static inline double meter_gain(const meter_factors *by, double seconds)
{
    return seconds * by->exposure * by->visibility * by->movement * by->awareness * by->difficulty;
}

/* False if the rest of the sample points have to be looked at first. */
bool wits_sight_conclude(perception *senses, observer *self, const check *asked);
static inline void wake_for_target(perception *senses, const observer *self, wits_id subject, topic what)
{
    if (subject == self->target)
        wits_scene_notify(senses->scene, self->id, senses->topics[what], subject, true, NULL);
}

void wits_sight_lose(perception *senses, observer *self, sighting *watched, micros at);
/* Empties the agent's detection meter for a subject, without a notice. */
void wits_sight_drop(observer *self, wits_id subject);
/* Drains the meters of those who are out of sight. */
void wits_sight_drain(perception *senses, observer *self);
void wits_sight_clear(perception *senses, observer *self);

/* instant_sight.c */
/* The rules for an object's change, if the agent would find it suspicious on seeing it; otherwise NULL. */
const stimulus_def *wits_instant_sight_suspicious_change(const perception *senses, const observer *self, wits_id id);
/* For a change that has just been made: notes which agents have its doer in view. */
void wits_instant_sight_find_witnesses(perception *senses, wits_id changed);
void wits_instant_sight_conclude(perception *senses, observer *self, const check *asked);

/* rays.c */
/* The ray to one of a check's sample points. */
wits_ray wits_rays_make(const perception *senses, const check *asked, uint32_t point);
/* Puts up to `most` of a check's unsent rays in the batch, and returns how many. */
uint32_t wits_rays_send(perception *senses, check *asked, uint32_t most);
/* Casts the batch, and gives every check that is answered its verdict. */
void wits_rays_cast(perception *senses);
void wits_rays_dispose(perception *senses);

/* hearing.c */
/* The factor on how far sound carries to the agent. */
double wits_hearing_sensitivity(const perception *senses, const observer *self);
/* Spreads a sound, and leaves in `nearby` the slots of the bodies that it might reach. */
void wits_hearing_spread(perception *senses, wits_vec3 origin, double radius, double muffle);
/* Metres that a noise carries. `given` is 0 for its kind's. */
double wits_hearing_radius(const stimulus_def *stimulus, double given);
/* What an agent makes of a noise that has just been spread. `*sound` is set unless the agent does not listen. */
listening wits_hearing_listen(perception *senses, const observer *self, const memory *noise,
                              const stimulus_def *stimulus, double radius, arrival *sound);
void wits_hearing_update(perception *senses);

/* reports.c */
void wits_reports_update(perception *senses);
/* Leaves only those that are on their way. */
void wits_reports_sweep(perception *senses);

/* upkeep.c */
/* The next time after now in an agent's own staggered schedule of that period, scaled by its sense rate. */
micros wits_upkeep_next_time(const perception *senses, const observer *self, micros period);
void wits_upkeep_run(perception *senses, observer *self);
void wits_upkeep_update(perception *senses);
/* Attends only to those who cannot perceive. */
void wits_upkeep_inactive_agents(perception *senses);

/* sight_schedule.c */
/* What a look would make of a subject now, before any ray is cast. */
typedef struct preview {
    check asked;  /* its number is 0, which no real check has, so an answer to its tickets is dropped */
    double range; /* metres: of the longest zone */
    bool is_in_view, has_attention, has_room;
} preview;
preview wits_sight_preview(const perception *senses, observer *self, const object *subject);
void wits_sight_look_now(perception *senses, observer *self);
void wits_sight_update(perception *senses);

/* parking.c. The first is for new rules, before the board is tuned to them; the second, after. */
void wits_memories_park_shortened(const perception *senses, blackboard *board);
void wits_memories_restore(const perception *senses, blackboard *board, uint32_t capacity);
/* Parks what `def` has no room or level for, and unparks a level that it has. `io` is a load to report to, or NULL. */
void wits_observer_fit(perception *senses, observer *self, const senses_def *def, struct archive *io);

#endif
