/* Describing barks: what an agent is saying or why it said nothing, statistics, and the list of lines for voice
 * recording. */
#include "core/barks/state.h"

static const char *const outcome_names[BARK_OUTCOMES] = {
    [BARK_NO_MATCH] = "no_match",
    [BARK_UNLUCKY] = "unlucky",
    [BARK_USED_UP] = "used_up",
    [BARK_COOLING] = "cooling",
    [BARK_ALREADY_SAID] = "already_said",
    [BARK_NO_LONGER_TRUE] = "no_longer_true",
    [BARK_EXPIRED] = "expired",
    [BARK_CROWDED_OUT] = "crowded_out",
    [BARK_CANNOT_SPEAK] = "cannot_speak",
    [BARK_NO_MEMORY] = "out_of_memory",
    [BARK_SPOKEN] = "spoken",
};

static wits_table *add_concept(const bark_system *barks, wits_table *out, const char *name, symbol topic)
{
    wits_table *entry = wits_table_add_table(out, name);
    wits_table_add(entry, "concept", wits_string(scene_name(barks->scene, topic)));
    return entry;
}

void wits_barks_describe(const bark_system *barks, wits_id agent, wits_table *out)
{
    const speaker *who = barks_speaker(barks, agent);
    if (!who)
        return;
    wits_table *voice = wits_table_add_table(out, "barks");
    if (speaker_is_talking(who)) {
        wits_table *saying = add_concept(barks, voice, "saying", who->saying->cause.topic);
        wits_table_add(saying, "text", wits_string(who->saying->text));
        wits_table_add(saying, "line", wits_table_get(who->saying->values, "line"));
    }
    wits_table *waiting = wits_table_add_table(voice, "waiting");
    for (uint32_t i = 0; i < who->requests.count; i++) {
        const bark_request *request = &who->requests.items[i];
        wits_table_add(add_concept(barks, waiting, NULL, request->topic), "behind", value_from_id(request->blocker));
    }
    if (who->latest.topic) {
        wits_table *latest = add_concept(barks, voice, "latest", who->latest.topic);
        wits_table_add(latest, "outcome", wits_string(outcome_names[who->latest.outcome]));
        wits_table_add(latest, "time", wits_number(seconds_from(who->latest.time)));
    }
}

void wits_barks_statistics(const bark_system *barks, wits_table *out)
{
    wits_table *totals = wits_table_add_table(out, "barks");
    wits_table_add(totals, "requests", wits_integer((int64_t)barks->request_count));
    wits_table_add(totals, "rules_tried", wits_integer((int64_t)barks->rules_tried));
    wits_table_add(totals, "cut", wits_integer((int64_t)barks->cut_count));
    for (int outcome = 0; outcome < BARK_OUTCOMES; outcome++)
        wits_table_add(totals, outcome_names[outcome], wits_integer((int64_t)barks->outcomes[outcome]));
}

void wits_barks_describe_languages(const bark_system *barks, wits_table *out)
{
    wits_table *list = wits_table_add_table(out, "languages");
    for (uint32_t i = 0; i < barks->rules->language_count; i++) {
        const bark_language *language = &barks->rules->languages[i];
        wits_table *row = wits_table_add_table(list, NULL);
        wits_table_add(row, "name", wits_string(scene_name(barks->scene, language->name)));
        wits_table_add(row, "file", wits_string(scene_name(barks->scene, language->where.file)));
        wits_table_add(row, "line", wits_integer(language->where.line));
        wits_table *problems = wits_table_add_table(row, "problems");
        for (const bark_problem *problem = language->problems; problem; problem = problem->next)
            wits_table_add(problems, NULL, wits_string(problem->message));
    }
}

void wits_barks_warn(const bark_system *barks, text *warnings)
{
    for (uint32_t i = 0; i < barks->rules->language_count; i++) {
        const bark_language *language = &barks->rules->languages[i];
        if (language->problems)
            wits_text_add(
                warnings,
                "%s:%u: warning: language \"%s\" has translations that are missing (%u), stale (%u) or lack a "
                "placeholder (%u); `wits check` lists them\n",
                scene_name(barks->scene, language->where.file), (unsigned)language->where.line,
                scene_name(barks->scene, language->name), (unsigned)language->missing, (unsigned)language->stale,
                (unsigned)language->incomplete);
    }
}

static void list_translations(const bark_system *barks, const bark_line *line, const char *key, bool are_stale,
                              wits_table *row)
{
    wits_table *list = barks->rules->language_count > 0 ? wits_table_add_table(row, key) : NULL;
    for (uint32_t i = 0; i < barks->rules->language_count; i++)
        if (line->translations[i].text && line->translations[i].is_stale == are_stale)
            wits_table_add(list, scene_name(barks->scene, barks->rules->languages[i].name),
                           wits_string(line->translations[i].text));
}

static void list_rule(const bark_system *barks, const bark_table *table, const bark_rule *rule, wits_table *out)
{
    for (const bark_line *line = rule->lines; line != END_OF(rule->lines, rule->line_count); line++) {
        if (line->repeated)
            continue;
        wits_table *row = add_concept(barks, out, NULL, rule->topic);
        wits_table_add(row, "id", wits_string(line->id));
        wits_table_add(row, "text", wits_string(line->text));
        wits_table_add(row, "table", wits_string(scene_name(barks->scene, table->name)));
        wits_table_add(row, "duration", wits_number(seconds_from(line->duration)));
        wits_table_add(row, "note", value_from_string(line->note));
        wits_table_add(row, "file", value_from_string(scene_name(barks->scene, rule->where.file)));
        wits_table_add(row, "line", wits_integer(rule->where.line));
        list_translations(barks, line, "translations", false, row);
        list_translations(barks, line, "stale", true, row);
    }
}

void wits_barks_list_lines(const bark_system *barks, wits_table *out)
{
    for (uint32_t i = 0; barks->rules && i < barks->rules->table_count; i++) {
        const bark_table *table = &barks->rules->tables[i];
        for (uint32_t j = 0; j < table->rule_count; j++)
            list_rule(barks, table, &table->rules[j], out);
    }
}
