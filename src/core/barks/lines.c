/* The life of a line: starting it, cutting it off, and ending it with a call for its reply. */
#include "core/barks/state.h"

enum {
    /* Lines in one exchange, so that two rules which answer each other fall silent. */
    MAX_EXCHANGE = 8
};

void wits_barks_release_line(heap *memory, utterance *line)
{
    wits_string_release(memory, line->text);
    wits_table_release(line->values);
    wits_table_release(line->cause.context);
    *line = (utterance){0};
}

static bool announce(barks *voices, wits_event_type type, wits_id agent, const utterance *line, const char *reason)
{
    return wits_scene_emit(voices->stage, (wits_event){.type = type,
                                                       .agent = agent,
                                                       .subject = value_from_id(line->cause.about),
                                                       .name = scene_name(voices->stage, line->cause.topic),
                                                       .reason = reason,
                                                       .text = line->text,
                                                       .values = line->values});
}

static void fall_silent(barks *voices, speaker *talker)
{
    uint32_t at = 0;
    while (voices->talking.items[at].speaker != talker->id)
        at++;
    array_remove(&voices->talking, at);
    wits_barks_release_line(voices->stage->memory, &talker->saying);
}

void wits_barks_cut_line(barks *voices, speaker *talker, const char *reason)
{
    /* One that the game has reported as ended only waits for the next tick to clear it. */
    if (talker->saying.ends > voices->stage->now) {
        announce(voices, WITS_EVENT_BARK_CUT, talker->id, &talker->saying, reason);
        voices->cut_count++;
    }
    fall_silent(voices, talker);
}

static void cut_lines_around(barks *voices, wits_id agent, double earshot)
{
    wits_vec3 position = barks_body(voices, agent)->position;
    for (uint32_t i = 0; i < voices->talking.count;) {
        const talk_spot *spot = &voices->talking.items[i];
        if (spot->speaker == agent || talk_overlaps(spot, position, earshot))
            wits_barks_cut_line(voices, barks_speaker(voices, spot->speaker), "interrupted");
        else
            i++;
    }
}

/* False when out of memory. Either way `out` is to be released. */
static bool compose(barks *voices, wits_id asker, const bark_request *request, const bark_rule *rule,
                    const bark_line *line, utterance *out)
{
    const scene *stage = voices->stage;
    *out = (utterance){.cause = *request,
                       .text = wits_string_copy(stage->memory, line->text),
                       .values = wits_table_new(stage->memory),
                       .reply = rule->reply,
                       .started = stage->now,
                       .ends = stage->now + line->duration,
                       .settings = rule->settings};
    wits_table_share(request->context);
    wits_table_add(out->values, "line", wits_string(line->id));
    wits_table_add(out->values, "duration", wits_number(seconds_from(line->duration)));
    wits_table_add(out->values, "priority", wits_integer(rule->settings.priority));
    if (request->depth > 0)
        wits_table_add(out->values, "reply_to", wits_reference(asker));
    if (wits_table_count(request->context) > 0)
        wits_table_add(out->values, "context", wits_nested(request->context));
    return out->text && wits_table_is_whole(out->values);
}

bool wits_barks_start_line(barks *voices, wits_id asker, const bark_request *request, bark_choice choice)
{
    scene *stage = voices->stage;
    const bark_rule *rule = choice.rule;
    const bark_line *line = wits_barks_draw(stage->memory, &voices->past, rule, stage->seed);
    utterance saying = {0};
    bool composed = line && compose(voices, asker, request, rule, line, &saying);
    if (composed)
        cut_lines_around(voices, choice.speaker, rule->settings.earshot);
    if (!composed || !announce(voices, WITS_EVENT_BARK, choice.speaker, &saying, NULL)) {
        wits_barks_release_line(stage->memory, &saying);
        return false;
    }
    bark_occasion now = wits_barks_occasion(voices, choice.speaker);
    wits_barks_record(stage->memory, &voices->past, &stage->objects, rule, line, &now);
    barks_speaker(voices, choice.speaker)->saying = saying;
    voices->talking.items[voices->talking.count++] = (talk_spot){now.position, rule->settings.earshot, choice.speaker};
    voices->widest_earshot = fmax(voices->widest_earshot, rule->settings.earshot);
    return true;
}

static void call_for_reply(barks *voices, speaker *talker)
{
    const utterance *line = &talker->saying;
    if (line->reply && line->cause.depth + 1 < MAX_EXCHANGE)
        wits_barks_enqueue(voices, talker,
                           (bark_request){.topic = line->reply,
                                          .about = line->cause.about,
                                          .context = line->cause.context,
                                          .depth = line->cause.depth + 1,
                                          .earshot = line->settings.earshot});
}

void wits_barks_end_lines(barks *voices)
{
    voices->widest_earshot = 0;
    for (uint32_t i = 0; i < voices->talking.count;) {
        speaker *talker = barks_speaker(voices, voices->talking.items[i].speaker);
        const char *silenced = barks_silenced_by(voices, talker->id);
        if (silenced) {
            wits_barks_cut_line(voices, talker, silenced);
        } else if (talker->saying.ends <= voices->stage->now) {
            call_for_reply(voices, talker);
            fall_silent(voices, talker);
        } else {
            voices->widest_earshot = fmax(voices->widest_earshot, talker->saying.settings.earshot);
            voices->talking.items[i++].position = barks_body(voices, talker->id)->position;
        }
    }
}

bool wits_barks_set_remaining(barks *voices, wits_id agent, const char *line, micros remaining)
{
    speaker *talker = barks_speaker(voices, agent);
    if (!speaker_is_talking(talker) || talker->saying.ends <= voices->stage->now ||
        (line && !wits_value_equal(wits_string(line), wits_table_get(talker->saying.values, "line"))))
        return false;
    talker->saying.ends = voices->stage->now + remaining;
    return true;
}
