/* The life cycle of a line: starting it, interrupting it, and requesting its reply when it ends. */
#include "core/barks/state.h"

enum {
    /* The most lines in one conversation, so that two rules which reply to each other do not loop for ever. */
    MAX_EXCHANGE = 8
};

void wits_barks_free_line(heap *memory, utterance *line)
{
    if (!line)
        return;
    wits_string_release(memory, line->text);
    wits_table_release(line->values);
    wits_table_release(line->cause.context);
    wits_heap_free(memory, line, sizeof *line);
}

static bool announce(bark_system *barks, wits_event_type type, wits_id agent, const utterance *line, const char *reason)
{
    return wits_scene_emit(barks->scene, (wits_event){.type = type,
                                                      .agent = agent,
                                                      .subject = value_from_id(line->cause.about),
                                                      .name = scene_name(barks->scene, line->cause.topic),
                                                      .reason = reason,
                                                      .text = line->text,
                                                      .values = line->values});
}

static void stop_speaking(bark_system *barks, speaker *talker)
{
    uint32_t at = 0;
    while (barks->talking.items[at].speaker != talker->id)
        at++;
    array_remove(&barks->talking, at);
    wits_barks_free_line(barks->scene->memory, talker->saying);
    talker->saying = NULL;
}

void wits_barks_cut_line(bark_system *barks, speaker *talker, const char *reason)
{
    /* A line that the game has reported as finished is not cut off: the next tick clears it. */
    if (talker->saying->ends > barks->scene->now) {
        announce(barks, WITS_EVENT_BARK_CUT, talker->id, talker->saying, reason);
        barks->cut_count++;
    }
    stop_speaking(barks, talker);
}

static void cut_lines_around(bark_system *barks, wits_id agent, double earshot)
{
    wits_vec3 position = barks_body(barks, agent)->position;
    for (uint32_t i = 0; i < barks->talking.count;) {
        const active_line *spot = &barks->talking.items[i];
        if (spot->speaker == agent || talk_overlaps(barks->senses, spot, position, earshot))
            wits_barks_cut_line(barks, barks_speaker(barks, spot->speaker), "interrupted");
        else
            i++;
    }
}

/* False when out of memory. Either way `out` is to be released. */
static bool compose(bark_system *barks, wits_id asker, const bark_request *request, const bark_rule *rule,
                    const bark_line *line, utterance *out)
{
    scene_state *scene = barks->scene;
    const char *translation = wits_barks_translation(barks, line);
    *out = (utterance){.cause = *request,
                       .text = wits_barks_fill(scene, rule, translation ? translation : line->text, request->context),
                       .values = wits_table_new(scene->memory),
                       .reply = rule->reply,
                       .started = scene->now,
                       .ends = scene->now + line->duration,
                       .settings = rule->settings};
    wits_table_share(request->context);
    wits_table_add(out->values, "line", wits_string(line->id));
    wits_table_add(out->values, "duration", wits_number(seconds_from(line->duration)));
    wits_table_add(out->values, "priority", wits_integer(rule->settings.priority));
    if (translation)
        wits_table_add(out->values, "language", wits_string(wits_barks_language(barks)));
    if (request->depth > 0)
        wits_table_add(out->values, "reply_to", wits_reference(asker));
    if (wits_table_count(request->context) > 0)
        wits_table_add(out->values, "context", wits_nested(request->context));
    return out->text && wits_table_is_whole(out->values);
}

bool wits_barks_start_line(bark_system *barks, wits_id asker, const bark_request *request, bark_choice choice)
{
    scene_state *scene = barks->scene;
    const bark_rule *rule = choice.rule;
    const bark_line *line = wits_barks_draw(scene->memory, &barks->past, rule, scene->seed);
    bool has_room = line && array_reserve(scene->memory, &barks->talking, barks->talking.count + 1);
    utterance *saying = has_room ? wits_heap_alloc(scene->memory, sizeof *saying) : NULL;
    bool composed = saying && compose(barks, asker, request, rule, line, saying);
    if (composed)
        cut_lines_around(barks, choice.speaker, rule->settings.earshot);
    if (!composed || !announce(barks, WITS_EVENT_BARK, choice.speaker, saying, NULL)) {
        wits_barks_free_line(scene->memory, saying);
        return false;
    }
    bark_occasion now = wits_barks_occasion(barks, choice.speaker);
    wits_barks_record(scene, &barks->past, rule, line, &now);
    barks_speaker(barks, choice.speaker)->saying = saying;
    barks->talking.items[barks->talking.count++] = (active_line){now.position, rule->settings.earshot, choice.speaker};
    barks->widest_earshot = fmax(barks->widest_earshot, rule->settings.earshot);
    return true;
}

static void call_for_reply(bark_system *barks, speaker *talker)
{
    const utterance *line = talker->saying;
    if (line->reply && line->cause.depth + 1 >= MAX_EXCHANGE)
        wits_scene_note_cut(barks->scene, NOWHERE,
                            "an exchange reached %d lines, so the reply \"%s\" was not asked for", MAX_EXCHANGE,
                            scene_name(barks->scene, line->reply));
    else if (line->reply)
        wits_barks_enqueue(barks, talker,
                           (bark_request){.topic = line->reply,
                                          .about = line->cause.about,
                                          .context = line->cause.context,
                                          .type = line->cause.type,
                                          .depth = line->cause.depth + 1,
                                          .earshot = line->settings.earshot});
}

void wits_barks_end_lines(bark_system *barks)
{
    barks->widest_earshot = 0;
    for (uint32_t i = 0; i < barks->talking.count;) {
        speaker *talker = barks_speaker(barks, barks->talking.items[i].speaker);
        const char *silenced = barks_silenced_by(barks, talker->id);
        if (silenced) {
            wits_barks_cut_line(barks, talker, silenced);
        } else if (talker->saying->ends <= barks->scene->now) {
            call_for_reply(barks, talker);
            stop_speaking(barks, talker);
        } else {
            barks->widest_earshot = fmax(barks->widest_earshot, talker->saying->settings.earshot);
            barks->talking.items[i++].position = barks_body(barks, talker->id)->position;
        }
    }
}

static bool dates_from(const bark_request *request, micros asked)
{
    return request->asked == asked || (request->depth > 0 && request->asked > asked);
}

bool wits_barks_has_line_from(const bark_system *barks, wits_id agent, micros asked)
{
    const speaker *who = barks_speaker(barks, agent);
    for (uint32_t i = 0; who && i < who->requests.count; i++)
        if (dates_from(&who->requests.items[i], asked))
            return true;
    return speaker_is_talking(who) && dates_from(&who->saying->cause, asked);
}

bool wits_barks_set_remaining(bark_system *barks, wits_id agent, const char *line, micros remaining)
{
    speaker *talker = barks_speaker(barks, agent);
    if (!speaker_is_talking(talker) || talker->saying->ends <= barks->scene->now ||
        (line && !wits_value_equal(wits_string(line), wits_table_get(talker->saying->values, "line"))))
        return false;
    talker->saying->ends = barks->scene->now + remaining;
    return true;
}
