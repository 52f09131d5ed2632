/* Adding and removing speakers, and setting their bark tables. */
#include "core/barks/state.h"

bark_system *wits_barks_create(scene_state *scene, perception *senses, bark_speakers speakers)
{
    symbol saw_enemy = wits_symbols_intern(&scene->names, "saw_enemy");
    symbol lost_enemy = wits_symbols_intern(&scene->names, "lost_enemy");
    symbol ordered = wits_symbols_intern(&scene->names, "ordered");
    bark_system *barks = saw_enemy && lost_enemy && ordered ? wits_heap_alloc(scene->memory, sizeof *barks) : NULL;
    if (barks)
        *barks = (bark_system){.scene = scene,
                               .senses = senses,
                               .agents = speakers,
                               .saw_enemy = saw_enemy,
                               .lost_enemy = lost_enemy,
                               .ordered = ordered};
    return barks;
}

static void clear_speaker(heap *memory, speaker *who)
{
    for (uint32_t i = 0; i < who->requests.count; i++)
        wits_table_release(who->requests.items[i].context);
    array_free(memory, &who->requests);
    wits_barks_free_line(memory, who->saying);
    *who = (speaker){0};
}

void wits_barks_destroy(bark_system *barks)
{
    if (!barks)
        return;
    heap *memory = barks->scene->memory;
    for (uint32_t i = 0; i < barks->speakers.count; i++)
        clear_speaker(memory, &barks->speakers.items[i]);
    array_free(memory, &barks->speakers);
    array_free(memory, &barks->queue);
    array_free(memory, &barks->talking);
    array_free(memory, &barks->bids);
    array_free(memory, &barks->neighbours);
    wits_barks_history_dispose(memory, &barks->past);
    wits_heap_free(memory, barks, sizeof *barks);
}

bool wits_barks_add(bark_system *barks, wits_id agent)
{
    heap *memory = barks->scene->memory;
    uint32_t slots = id_slot(agent) + 1;
    if (!array_reserve(memory, &barks->speakers, slots) || !array_reserve(memory, &barks->queue, slots))
        return false;
    if (barks->speakers.count < slots)
        barks->speakers.count = slots;
    barks->speakers.items[id_slot(agent)].id = agent;
    return true;
}

void wits_barks_remove(bark_system *barks, wits_id agent)
{
    speaker *who = barks_speaker(barks, agent);
    if (!who)
        return;
    if (speaker_is_talking(who))
        wits_barks_cut_line(barks, who, "removed");
    for (uint32_t i = 0; who->queued && i < barks->queue.count; i++) {
        if (barks->queue.items[i] == agent) {
            array_remove(&barks->queue, i);
            break;
        }
    }
    clear_speaker(barks->scene->memory, who);
}

void wits_barks_set_rules(bark_system *barks, const bark_rules *rules)
{
    barks->rules = rules;
    wits_barks_history_prune(barks->scene, &barks->past, rules);
}

void wits_barks_set_voice(bark_system *barks, wits_id agent, const voice_def *def)
{
    speaker *who = barks_speaker(barks, agent);
    if (who)
        who->voice = def;
}
