/* Phases: when the present one is over, and beginning the next. */
#include "core/director/internal.h"

static void enter(director_system *director, phase_state phase, source_line cause, const char *reason)
{
    scene_state *scene = director->scene;
    symbol old = director->phase.name;
    symbol name = phase.name;
    director->phase = phase;
    director->parked_phase = (phase_state){0};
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

static void begin(director_system *director, uint32_t index, source_line cause, const char *reason)
{
    phase_state phase = {director->def->phases[index].name,
                         index,
                         director->scene->now,
                         director->team.front,
                         random_fraction(&director->random),
                         director->phase.count + 1};
    enter(director, phase, cause, reason);
}

/* Goes back to a phase that a reload removed, if it is defined again and its replacement has not ended since. */
static bool resume_parked(director_system *director)
{
    phase_state phase = director->parked_phase;
    char reason[REASON_SIZE];
    for (phase.index = 0; phase.name && phase.index < director->def->phase_count; phase.index++) {
        if (director->def->phases[phase.index].name == phase.name) {
            wits_director_phrase(reason, "a reload brought %s back", scene_name(director->scene, phase.name));
            enter(director, phase, director->def->phases[phase.index].where, reason);
            return true;
        }
    }
    return false;
}

/* At most one phase ends per think, so a loop of phases that all end at once cannot hang the game. */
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
    if (resume_parked(director))
        return;
    if (present->index == def->phase_count) {
        phase_state parked = director->parked_phase.name ? director->parked_phase : *present;
        wits_director_phrase(reason, "a reload removed %s", name);
        begin(director, def->start, def->where, reason);
        director->parked_phase = parked;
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
