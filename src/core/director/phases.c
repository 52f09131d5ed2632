/* Phases: when the present one is over, and beginning the next. */
#include "core/director/parts.h"

static void begin(director *pacing, uint32_t index, source_line cause, const char *reason)
{
    scene *stage = pacing->stage;
    symbol old = pacing->phase.name;
    symbol name = pacing->def->phases[index].name;
    pacing->phase = (phase_state){
        name, index, stage->now, pacing->team.front, random_fraction(&pacing->random), pacing->phase.count + 1};
    wits_director_note(pacing, DECISION_PHASE, name, cause, "%s", reason);
    wits_table *values = wits_table_new(stage->memory);
    wits_table_add(values, "intensity", wits_number(pacing->team.intensity));
    wits_table_add(values, "progress", wits_number(pacing->team.front));
    wits_scene_emit(stage, (wits_event){.type = WITS_EVENT_PHASE,
                                        .name = scene_name(stage, name),
                                        .reason = scene_name(stage, old),
                                        .message = reason,
                                        .values = values});
    wits_table_release(values);
}

/* At most one phase ends on a beat, so a ring of phases that all end at once cannot hang. */
void wits_phases_update(director *pacing)
{
    const director_def *def = pacing->def;
    const phase_state *present = &pacing->phase;
    const char *name = scene_name(pacing->stage, present->name);
    char reason[REASON_SIZE];
    if (!present->name) {
        begin(pacing, def->start, def->where, "the director has started");
        return;
    }
    if (present->index == def->phase_count) {
        wits_director_phrase(reason, "a reload removed %s", name);
        begin(pacing, def->start, def->where, reason);
        return;
    }
    const phase_def *phase = &def->phases[present->index];
    double lasts = range_at(phase->lasts, present->roll);
    script_answer answer;
    if (seconds_from(pacing->stage->now - present->began) >= lasts) {
        wits_director_phrase(reason, "%s has lasted its %.1f s", name, lasts);
        begin(pacing, phase->next, phase->where, reason);
    } else if (phase->ends.handle && director_call(pacing, &phase->ends, &answer) && value_is_true(answer.first)) {
        if (answer.second.type == WITS_STRING)
            wits_director_phrase(reason, "%s", answer.second.as.string);
        else
            wits_director_phrase(reason, "the `ends` of %s said so", name);
        begin(pacing, phase->next, phase->ends.where, reason);
    }
}
