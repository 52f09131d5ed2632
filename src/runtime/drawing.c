/* The public face of drawing. */
#include "runtime/runtime.h"

#include "core/agent/inspection.h"
#include "core/base/sized.h"
#include "core/drawing/drawing.h"

void wits_init_pen(wits_pen *pen, size_t size)
{
    const wits_pen defaults = {.layer = WITS_LAYER_BODIES, .color = 0xFFFFFFFF, .what = "", .up = {0, 0, 1}};
    sized_init(pen, size, &defaults, sizeof defaults);
}

void wits_init_drawer(wits_drawer *drawer, size_t size)
{
    const wits_drawer defaults = {.layers = WITS_ALL_LAYERS & ~(uint64_t)WITS_LAYER_BELIEFS,
                                  .selected_layers = WITS_ALL_LAYERS,
                                  .range = INFINITY};
    sized_init(drawer, size, &defaults, sizeof defaults);
}

wits_status wits_draw(wits_runtime *runtime, const wits_drawer *given)
{
    wits_drawer drawer = wits_default_drawer();
    if (!sized_read(&drawer, sizeof drawer, given))
        return wits_runtime_fail(runtime, WITS_INVALID, "wits_draw: drawer has to come from wits_default_drawer");
    if (!(drawer.range >= 0))
        return wits_runtime_fail(runtime, WITS_INVALID, "wits_draw: range has to be 0 or more");
    if (wits_runtime_check_vector(runtime, drawer.center, "wits_draw", "center") != WITS_OK)
        return WITS_INVALID;
    if (wits_runtime_enter(runtime, true, "wits_draw") != WITS_OK)
        return WITS_BUSY;
    wits_locales_use_plain(&runtime->locale, false); /* for the drawer */
    bool is_whole = wits_drawing_draw(runtime->systems, &drawer);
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
