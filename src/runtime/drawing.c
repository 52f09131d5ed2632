/* The public API of drawing. */
#include "runtime/runtime.h"

#include "core/agent/inspection.h"
#include "core/drawing/drawing.h"

wits_status wits_draw_impl(wits_runtime *runtime, const wits_drawer *drawer)
{
    wits_runtime_enter(runtime, true, "wits_draw");
    wits_locales_use_plain(&runtime->locale, false); /* for the drawer */
    bool is_whole = wits_drawing_draw(runtime->systems, drawer);
    wits_runtime_leave(runtime);
    return wits_runtime_check(runtime, is_whole ? WITS_OK : WITS_OUT_OF_MEMORY, "wits_draw");
}

double wits_sight_strength(wits_runtime *runtime, wits_id agent, wits_vec3 point, double light)
{
    if (!vec_is_valid(point))
        return 0;
    return wits_drawing_sight_strength(runtime->systems->senses, agent, point, clamp(light, 0, 1));
}

const char *wits_label(wits_runtime *runtime, wits_id agent, wits_value value)
{
    const agent_state *state = wits_agents_find(runtime->systems->agents, agent);
    text *words = wits_runtime_problem(runtime);
    if (state)
        wits_write_reference(runtime->systems->agents, state, value, words);
    else
        wits_scene_write_value(runtime->systems->scene, value, words);
    if (!words->failed)
        return text_string(words);
    wits_runtime_check(runtime, WITS_OUT_OF_MEMORY, "wits_label");
    return NULL;
}
