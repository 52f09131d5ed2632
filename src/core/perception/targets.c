/* Choosing a target among an agent's contacts. Nothing here knows which of them is a player. */
#include "core/perception/state.h"

/* Metres at which the built-in score has halved. */
#define HALF_SCORE_DISTANCE 10.0

SPECIALISED bool is_eligible(const perception *senses, const observer *self, const memory *known)
{
    return known && known->category == MEMORY_CONTACT && !known->dismissed && memory_is_valid(senses, known) &&
           relation_to_memory(senses, self, known) == WITS_HOSTILE;
}

static inline double built_in_score(const perception *senses, const observer *self, const memory *contact)
{
    double distance = vec_distance(body_of(senses, self)->position, contact->position);
    return memory_confidence(contact, senses->scene->now) * (contact->visible ? 1 : 0.25) /
           (1 + distance / HALF_SCORE_DISTANCE);
}

/* A script that fails leaves the agent with the built-in score rather than with no enemy. */
static double scripted_score(perception *senses, const observer *self, wits_id contact, double fallback)
{
    const callback *function = &self->def->target.score;
    wits_value argument = wits_reference(contact);
    script_answer answer;
    if (!scene_call(senses->scene, function, self->id, SCRIPT_READS, &argument, &answer))
        return fallback;
    double score = value_is_true(answer.first) ? wits_to_number(answer.first, NAN) : 0;
    if (!isnan(score))
        return score;
    wits_scene_report_at(senses->scene, self->id, function->where, "a target's score must be a number or nil, not %s",
                         answer.first.type == WITS_NUMBER ? "NaN" : wits_value_type_name(answer.first.type));
    return fallback;
}

typedef struct best_target {
    wits_id id;
    double score;
} best_target;

static inline void offer(const observer *self, wits_id contact, double score, best_target *best)
{
    bool is_target = contact == self->target;
    if (is_target)
        score *= 1 + self->def->target.stickiness;
    if (score > best->score || (is_target && score == best->score && score > 0))
        *best = (best_target){contact, score};
}

/* A script may call the game, which may write memories, so its candidates are listed before any is scored. */
static wits_id best_contact(perception *senses, const observer *self)
{
    best_target best = {0};
    wits_id candidates[MAX_MEMORIES];
    uint32_t count = 0;
    EACH_MASKED (i, &self->board, wits_perception_of_class(senses, &self->board, MEMORY_CONTACT)) {
        const memory *known = &self->board.memories.items[i];
        if (self->def->target.score.handle && known->category == MEMORY_CONTACT)
            candidates[count++] = known->id;
        else if (is_eligible(senses, self, known))
            offer(self, known->id, built_in_score(senses, self, known), &best);
    }
    for (uint32_t i = 0; i < count; i++) {
        const memory *contact = wits_blackboard_find(&self->board, candidates[i]);
        if (is_eligible(senses, self, contact))
            offer(self, candidates[i],
                  scripted_score(senses, self, candidates[i], built_in_score(senses, self, contact)), &best);
    }
    return best.id;
}

void wits_targets_choose(perception *senses, observer *self)
{
    self->must_choose = false;
    wits_id best = best_contact(senses, self);
    if (best == self->target)
        return;
    self->target = best;
    wits_scene_notify(senses->scene, self->id, senses->topics[TOPIC_TARGET_CHANGED], best, true, NULL);
}

void wits_perception_review_target(perception *senses, wits_id agent)
{
    observer *self = observer_of(senses, agent);
    if (self->must_choose)
        wits_targets_choose(senses, self);
}

wits_id wits_perception_target(const perception *senses, wits_id agent)
{
    const observer *self = observer_of(senses, agent);
    if (!self || !self->target)
        return WITS_NONE;
    return is_eligible(senses, self, wits_blackboard_find(&self->board, self->target)) ? self->target : WITS_NONE;
}
