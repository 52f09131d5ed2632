/* The speakers: who can be given a line, and with what voice. */
#include "core/barks/state.h"

barks *wits_barks_create(scene *stage, perception *senses, bark_speakers speakers)
{
    symbol saw_enemy = wits_symbols_intern(&stage->names, "saw_enemy");
    symbol lost_enemy = wits_symbols_intern(&stage->names, "lost_enemy");
    barks *voices = saw_enemy && lost_enemy ? wits_heap_alloc(stage->memory, sizeof *voices) : NULL;
    if (voices)
        *voices = (barks){
            .stage = stage, .senses = senses, .minds = speakers, .saw_enemy = saw_enemy, .lost_enemy = lost_enemy};
    return voices;
}

static void clear_speaker(heap *memory, speaker *who)
{
    for (uint32_t i = 0; i < who->requests.count; i++)
        wits_table_release(who->requests.items[i].context);
    array_free(memory, &who->requests);
    wits_barks_release_line(memory, &who->saying);
    *who = (speaker){0};
}

void wits_barks_destroy(barks *voices)
{
    if (!voices)
        return;
    heap *memory = voices->stage->memory;
    for (uint32_t i = 0; i < voices->speakers.count; i++)
        clear_speaker(memory, &voices->speakers.items[i]);
    array_free(memory, &voices->speakers);
    array_free(memory, &voices->queue);
    array_free(memory, &voices->talking);
    array_free(memory, &voices->bids);
    array_free(memory, &voices->neighbours);
    wits_barks_history_dispose(memory, &voices->past);
    wits_heap_free(memory, voices, sizeof *voices);
}

bool wits_barks_add(barks *voices, wits_id agent)
{
    heap *memory = voices->stage->memory;
    uint32_t slots = id_slot(agent) + 1;
    if (!array_reserve(memory, &voices->speakers, slots) || !array_reserve(memory, &voices->queue, slots) ||
        !array_reserve(memory, &voices->talking, slots))
        return false;
    if (voices->speakers.count < slots)
        voices->speakers.count = slots;
    voices->speakers.items[id_slot(agent)].id = agent;
    return true;
}

void wits_barks_remove(barks *voices, wits_id agent)
{
    speaker *who = barks_speaker(voices, agent);
    if (!who)
        return;
    if (speaker_is_talking(who))
        wits_barks_cut_line(voices, who, "removed");
    for (uint32_t i = 0; who->queued && i < voices->queue.count; i++) {
        if (voices->queue.items[i] == agent) {
            array_remove(&voices->queue, i);
            break;
        }
    }
    clear_speaker(voices->stage->memory, who);
}

void wits_barks_set_rules(barks *voices, const bark_rules *rules)
{
    voices->rules = rules;
    wits_barks_history_prune(voices->stage->memory, &voices->past, rules);
}

void wits_barks_set_voice(barks *voices, wits_id agent, const voice_def *def)
{
    speaker *who = barks_speaker(voices, agent);
    if (who)
        who->voice = def;
}
