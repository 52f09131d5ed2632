/* Phases: when the present one is over, and beginning the next. */
#include "core/director/internal.h"

static void begin(director_system *director, uint32_t index, source_line cause, const char *reason)
{
    scene_state *scene = director->scene;
    symbol old = director->phase.name;
    symbol name = director->def->phases[index].name;
    director->phase = (phase_state){
        name, index, scene->now, director->team.front, random_fraction(&director->random), director->phase.count + 1};
    wits_director_note(director, DECISION_PHASE, name, cause, "%s", reason);
    wits_table *values = wits_table_new(scene->memory);
    wits_table_add(values, "intensity", wits_number(director->team.intensity));
    wits_table_add(values, "progress", wits_number(director->team.front));
    wits_scene_emit(scene, (wits_event){.type = WITS_EVENT_PHASE,
                                        .name = scene_name(scene, name),
                                        .reason = scene_name(scene, old),
                                        .message = reason,
                                        .values = values});
    wits_table_release(values);
}

/* At most one phase ends on a beat, so a ring of phases that all end at once cannot hang. */
void wits_phases_update(director_system *director)
{
    const director_def *def = director->def;
    const phase_state *present = &director->phase;
    const char *name = scene_name(director->scene, present->name);
    char reason[REASON_SIZE];
    if (!present->name) {
        begin(director, def->start, def->where, "the director has started");
        return;
    }
    if (present->index == def->phase_count) {
        wits_director_phrase(reason, "a reload removed %s", name);
        begin(director, def->start, def->where, reason);
        return;
    }
    const phase_def *phase = &def->phases[present->index];
    double lasts = range_at(phase->lasts, present->roll);
    script_answer answer;
    if (seconds_from(director->scene->now - present->began) >= lasts) {
        wits_director_phrase(reason, "%s has lasted its %.1f s", name, lasts);
        begin(director, phase->next, phase->where, reason);
    } else if (phase->ends.handle && director_call(director, &phase->ends, &answer) && value_is_true(answer.first)) {
        if (answer.second.type == WITS_STRING)
            wits_director_phrase(reason, "%s", answer.second.as.string);
        else
            wits_director_phrase(reason, "the `ends` of %s said so", name);
        begin(director, phase->next, phase->ends.where, reason);
    }
}
