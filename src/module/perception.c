/* The methods of wits/perception.h: what there is to see and hear. */
#include "host.h"

static int noise(host_call *call)
{
    static const host_field fields[] = {
        HOST_FIELD(wits_noise_def, kind, FIELD_STRING),
        HOST_FIELD(wits_noise_def, position, FIELD_POINT),
        HOST_FIELD(wits_noise_def, radius, FIELD_NUMBER),
        HOST_FIELD(wits_noise_def, priority, FIELD_NUMBER),
        HOST_FIELD(wits_noise_def, source, FIELD_ID),
        HOST_FIELD(wits_noise_def, props, FIELD_TABLE),
        {NULL, FIELD_OTHER, 0},
    };
    wits_noise_def def = wits_default_noise_def();
    host_read_record(call, 2, "the noise", fields, &def);
    return host_result(call, wits_noise(call->runtime, &def));
}

static int damage(host_call *call)
{
    static const host_field fields[] = {
        HOST_FIELD(wits_damage_def, kind, FIELD_STRING), HOST_FIELD(wits_damage_def, amount, FIELD_NUMBER),
        HOST_FIELD(wits_damage_def, source, FIELD_ID),   HOST_FIELD(wits_damage_def, from, FIELD_OTHER),
        HOST_FIELD(wits_damage_def, props, FIELD_TABLE), {NULL, FIELD_OTHER, 0},
    };
    wits_id agent = host_id(call, 2, "agent");
    wits_damage_def def = wits_default_damage_def();
    wits_vec3 from;
    if (!lua_isnil(call->lua, 3)) {
        host_read_record(call, 3, "the damage", fields, &def);
        if (lua_getfield(call->lua, 3, "from") != LUA_TNIL) {
            from = host_point(call, -1, "from");
            def.from = &from;
        }
    }
    return host_result(call, wits_damage(call->runtime, agent, &def));
}

static int mark_change(host_call *call)
{
    wits_id object = host_id(call, 2, "object");
    const char *kind = host_optional_string(call, 3, "kind");
    return host_result(call, wits_mark_change(call->runtime, object, kind, host_optional_id(call, 4, "by")));
}

static int remember(host_call *call)
{
    static const host_field fields[] = {
        HOST_FIELD(wits_memory_def, type, FIELD_STRING),
        HOST_FIELD(wits_memory_def, kind, FIELD_STRING),
        HOST_FIELD(wits_memory_def, about, FIELD_ID),
        HOST_FIELD(wits_memory_def, source, FIELD_ID),
        HOST_FIELD(wits_memory_def, position, FIELD_POINT),
        HOST_FIELD(wits_memory_def, confidence, FIELD_NUMBER),
        HOST_FIELD(wits_memory_def, strength, FIELD_NUMBER),
        HOST_FIELD(wits_memory_def, priority, FIELD_NUMBER),
        HOST_FIELD(wits_memory_def, lasts, FIELD_NUMBER),
        HOST_FIELD(wits_memory_def, props, FIELD_TABLE),
        {NULL, FIELD_OTHER, 0},
    };
    wits_id agent = host_id(call, 2, "agent");
    wits_memory_def def = wits_default_memory_def();
    host_read_record(call, 3, "the memory", fields, &def);
    wits_id id;
    wits_status status = wits_remember(call->runtime, agent, &def, &id);
    if (status != WITS_OK)
        return host_result(call, status);
    if (id == WITS_NONE)
        return host_fail(call, "the agent's blackboard is full of memories that matter more");
    host_push_id(call->lua, id);
    return 1;
}

static int forget(host_call *call)
{
    wits_id agent = host_id(call, 2, "agent");
    return host_result(call, wits_forget(call->runtime, agent, host_optional_id(call, 3, "about")));
}

static int set_aspect(host_call *call)
{
    static const char *const aspects[] = {
        [WITS_ASPECT_ORDINARY] = "ordinary", [WITS_ASPECT_BODY] = "body", [WITS_ASPECT_HAZARD] = "hazard", NULL};
    wits_id object = host_id(call, 2, "object");
    return host_result(call,
                       wits_set_aspect(call->runtime, object, (wits_aspect)host_choice(call, 3, "aspect", aspects)));
}

static int set_stance(host_call *call)
{
    wits_id object = host_id(call, 2, "object");
    return host_result(call, wits_set_stance(call->runtime, object, host_string(call, 3, "stance")));
}

static int set_sample_points(host_call *call)
{
    wits_id object = host_id(call, 2, "object");
    size_t count;
    const wits_vec3 *offsets = host_points(call, 3, "offsets", &count);
    return host_result(call, wits_set_sample_points(call->runtime, object, offsets, count, sizeof *offsets));
}

static int set_visibility(host_call *call)
{
    wits_id object = host_id(call, 2, "object");
    return host_result(call, wits_set_visibility(call->runtime, object, host_number(call, 3, "visibility")));
}

static int set_off_screen(host_call *call)
{
    wits_id agent = host_id(call, 2, "agent");
    return host_result(call, wits_set_off_screen(call->runtime, agent, host_boolean(call, 3, "off_screen")));
}

static int set_sense_rate(host_call *call)
{
    wits_id agent = host_id(call, 2, "agent");
    return host_result(call, wits_set_sense_rate(call->runtime, agent, host_number(call, 3, "rate")));
}

static int set_group(host_call *call)
{
    wits_id agent = host_id(call, 2, "agent");
    return host_result(call, wits_set_group(call->runtime, agent, host_optional_id(call, 3, "group")));
}

static int set_difficulty(host_call *call)
{
    return host_result(call, wits_set_difficulty(call->runtime, host_string(call, 2, "difficulty")));
}

static int detection(host_call *call)
{
    static const host_field fields[] = {
        HOST_FIELD(wits_detection, observer, FIELD_ID),      HOST_FIELD(wits_detection, meter, FIELD_NUMBER),
        HOST_FIELD(wits_detection, in_sight, FIELD_BOOLEAN), HOST_FIELD(wits_detection, alarm, FIELD_NUMBER),
        HOST_FIELD(wits_detection, awareness, FIELD_STRING), {NULL, FIELD_OTHER, 0},
    };
    wits_id observer = host_optional_id(call, 2, "observer");
    wits_detection meter = wits_default_detection();
    wits_status status = wits_get_detection(call->runtime, observer, host_optional_id(call, 3, "subject"), &meter);
    if (status != WITS_OK)
        return host_result(call, status);
    host_push_record(call->lua, fields, &meter);
    return 1;
}

const host_method host_perception_methods[] = {
    {"ai:noise", noise},
    {"ai:damage", damage},
    {"ai:mark_change", mark_change},
    {"ai:remember", remember},
    {"ai:forget", forget},
    {"ai:set_aspect", set_aspect},
    {"ai:set_stance", set_stance},
    {"ai:set_sample_points", set_sample_points},
    {"ai:set_visibility", set_visibility},
    {"ai:set_off_screen", set_off_screen},
    {"ai:set_sense_rate", set_sense_rate},
    {"ai:set_group", set_group},
    {"ai:set_difficulty", set_difficulty},
    {"ai:detection", detection},
    {NULL, NULL},
};
