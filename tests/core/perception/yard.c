/* A yard for perception to be tested in. */
#include "core/perception/yard.h"

#include <stdlib.h>

static void *allocate(void *user, void *block, size_t old_size, size_t new_size)
{
    yard *here = user;
    (void)old_size;
    if (new_size > 0)
        return --here->allocations_left == 0 ? NULL : realloc(block, new_size);
    free(block);
    return NULL;
}

static bool is_clear(const yard *here, wits_vec3 from, wits_vec3 to)
{
    for (uint32_t i = 0; i < here->wall_count; i++) {
        const wall *between = &here->walls[i];
        if ((from.x < between->x) == (to.x < between->x))
            continue;
        wits_vec3 hit = vec_add(from, vec_scale(vec_sub(to, from), (between->x - from.x) / (to.x - from.x)));
        if (hit.y >= between->low_y && hit.y <= between->high_y && hit.z <= between->height)
            return false;
    }
    return true;
}

static void cast_rays(void *user, wits_ray *rays, size_t count, size_t stride)
{
    yard *here = user;
    here->rays_this_frame += (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        wits_ray *ray = WITS_AT(wits_ray, rays, stride, i);
        late_answer answer = {ray->ticket, here->frame + here->latency, is_clear(here, ray->from, ray->to)};
        if (here->latency > 0)
            assert_true(array_push(&here->own_memory, &here->late, answer));
        else
            ray->answer = answer.clear ? WITS_RAY_CLEAR : WITS_RAY_BLOCKED;
    }
}

static double light_at(void *user, wits_vec3 point)
{
    (void)point;
    return ((const yard *)user)->light;
}

static uint32_t room_at(void *user, wits_vec3 point)
{
    return point.x < 0 ? 0 : 1 + (uint32_t)(point.x / ((const yard *)user)->room_length);
}

static bool call_script(void *user, const script_call *call, script_answer *answer)
{
    yard *here = user;
    answer->first = here->script(here, call->function->handle, call->agent, call->arg_count ? *call->args : wits_nil());
    return true;
}

void yard_open(yard *here, uint32_t rays_per_tick)
{
    *here = (yard){.light = 1, .room_length = 10};
    wits_heap_init(&here->own_memory, NULL, NULL);
    wits_heap_init(&here->memory, allocate, here);
    here->memory.pooled = false;
    here->kept.memory = &here->own_memory;
    wits_scene_init(&here->scene, &here->memory, wits_vec(0, 0, 1));
    here->scene.world = (wits_world){.user = here, .cast_rays = cast_rays, .light_at = light_at, .room_at = room_at};
    here->scene.scripts = (script_gate){.user = here, .call = call_script};
    here->senses = wits_perception_create(&here->scene, rays_per_tick);
    here->rules = wits_perception_default_rules(&here->kept, &here->scene.names);
    here->rules->stimuli = here->stimuli;
    here->human = &here->rules->human;
    wits_perception_set_rules(here->senses, here->rules);
}

void yard_close(yard *here)
{
    for (uint32_t i = 0; i < here->log.count; i++)
        wits_table_release(here->log.items[i].what.context);
    array_free(&here->own_memory, &here->log);
    array_free(&here->own_memory, &here->late);
    wits_perception_destroy(here->senses);
    wits_scene_dispose(&here->scene);
    wits_arena_dispose(&here->kept);
    assert_int_equal(here->memory.live_bytes, 0);
    wits_heap_dispose(&here->memory);
    wits_heap_dispose(&here->own_memory);
}

wits_id yard_add(yard *here, object model)
{
    wits_id id;
    if (wits_objects_add(&here->scene.objects, &model, &id) != WITS_OK)
        return WITS_NONE;
    if (!wits_perception_add(here->senses, id)) {
        wits_objects_remove(&here->scene.objects, yard_object(here, id));
        return WITS_NONE;
    }
    if (model.type == OBJECT_AGENT)
        wits_perception_set_senses(here->senses, id, here->human);
    return id;
}

wits_id yard_guard(yard *here, double x, double y)
{
    return yard_add(here, (object){.type = OBJECT_AGENT, .position = {x, y, 0}, .team = yard_name(here, "red")});
}

wits_id yard_intruder(yard *here, double x, double y)
{
    return yard_add(here, (object){.type = OBJECT_ENTITY, .position = {x, y, 0}, .team = yard_name(here, "blue")});
}

wits_id yard_place(yard *here, double x, double y, object_traits traits)
{
    return yard_add(here, (object){.type = OBJECT_PLACE, .position = {x, y, 0}, .traits = traits});
}

object *yard_object(yard *here, wits_id id)
{
    return objects_find(&here->scene.objects, id);
}

void yard_remove(yard *here, wits_id id)
{
    wits_perception_remove(here->senses, id);
    wits_objects_remove(&here->scene.objects, yard_object(here, id));
}

void yard_move(yard *here, wits_id id, double x, double y)
{
    wits_objects_move(&here->scene.objects, yard_object(here, id), wits_vec(x, y, 0), wits_vec(0, 0, 0));
}

void yard_face(yard *here, wits_id id, double x, double y)
{
    object *turned = yard_object(here, id);
    wits_objects_move(&here->scene.objects, turned, turned->position, wits_vec(x, y, 0));
}

void yard_wall(yard *here, wall built)
{
    assert_true(here->wall_count < COUNT_OF(here->walls));
    here->walls[here->wall_count++] = built;
}

symbol yard_name(yard *here, const char *name)
{
    return wits_symbols_intern(&here->scene.names, name);
}

stimulus_def *yard_stimulus(yard *here, const char *name)
{
    assert_true(here->rules->stimulus_count < COUNT_OF(here->stimuli));
    stimulus_def *added = &here->stimuli[here->rules->stimulus_count++];
    *added = wits_perception_plain_stimulus;
    added->name = yard_name(here, name);
    return added;
}

void yard_noise(yard *here, const char *kind, double x, double y, double radius, wits_id source)
{
    const wits_noise_def def = {.kind = kind, .position = {x, y, 0}, .radius = radius, .source = source};
    wits_perception_noise(here->senses, &def);
}

static void answer_late_rays(yard *here)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < here->late.count; i++) {
        late_answer answer = here->late.items[i];
        if (answer.frame <= here->frame)
            wits_perception_answer_ray(here->senses, answer.ticket, answer.clear);
        else
            here->late.items[kept++] = answer;
    }
    here->late.count = kept;
}

void yard_tick(yard *here, micros elapsed)
{
    here->frame++;
    here->rays_this_frame = 0;
    here->scene.now += elapsed;
    answer_late_rays(here);
    wits_perception_update(here->senses, elapsed);
    wits_perception_upkeep(here->senses);
    here->rays += here->rays_this_frame;
    if (here->rays_this_frame > here->most_rays)
        here->most_rays = here->rays_this_frame;
    for (uint32_t i = 0; i < here->scene.notices.count; i++) {
        logged_notice entry = {here->scene.now, here->scene.notices.items[i]};
        assert_true(array_push(&here->own_memory, &here->log, entry));
    }
    here->scene.notices.count = 0;
}

void yard_run(yard *here, double seconds)
{
    for (micros end = here->scene.now + micros_from(seconds); here->scene.now < end;)
        yard_tick(here, FRAME);
}

double yard_time_to_detect(yard *here, wits_id agent)
{
    for (micros waited = 0; waited < 10 * MICROS_PER_SECOND; waited += FRAME) {
        if (wits_perception_target(here->senses, agent))
            return seconds_from(waited);
        yard_tick(here, FRAME);
    }
    return INFINITY;
}

static bool is_notice(yard *here, uint32_t index, wits_id agent, const char *topic)
{
    const notice *what = &here->log.items[index].what;
    return what->agent == agent && strcmp(scene_name(&here->scene, what->topic), topic) == 0;
}

int yard_count(yard *here, wits_id agent, const char *topic)
{
    int count = 0;
    for (uint32_t i = 0; i < here->log.count; i++)
        count += is_notice(here, i, agent, topic);
    return count;
}

const logged_notice *yard_latest(yard *here, wits_id agent, const char *topic)
{
    for (uint32_t i = here->log.count; i-- > 0;)
        if (is_notice(here, i, agent, topic))
            return &here->log.items[i];
    fail_msg("%s was never raised", topic);
    abort();
}

const memory *yard_recall(yard *here, wits_id agent, memory_class category)
{
    wits_id best = WITS_NONE;
    wits_perception_list(here->senses, agent, &(memory_query){.type = here->rules->types[category].name}, &best, 1);
    return wits_perception_memory(here->senses, agent, best);
}

belief yard_belief(yard *here, wits_id agent, wits_id about)
{
    belief known = {0};
    assert_true(wits_perception_recall(here->senses, agent, about, &known));
    return known;
}

const char *yard_level(yard *here, wits_id agent)
{
    awareness_reading aware = wits_perception_awareness(here->senses, agent);
    return scene_name(&here->scene, aware.def->levels[aware.level].name);
}

double yard_statistic(yard *here, const char *name)
{
    wits_table *counts = wits_table_new(&here->own_memory);
    wits_perception_statistics(here->senses, counts);
    double number = wits_to_number(wits_table_get(counts, name), NAN);
    wits_table_release(counts);
    return number;
}
