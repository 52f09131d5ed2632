/* Explains a run of a query: why it found nothing, and each candidate's score or the step that rejected it. */
#include "core/query/run.h"

enum {
    MAX_REPORTED = 4500, /* candidates in a report's table; a whole grid fits */
    MAX_WRITTEN = 8      /* lines of its text, for those that pass, and again for each step's rejections */
};

static const char *name_of(const query_run *run, symbol name)
{
    return scene_name(run->places->scene, name);
}

/* Most runs of some queries fail, so their reason is written without the cost of printf. */
static inline void add_words(text *out, const char *words)
{
    wits_text_add_bytes(out, words, strlen(words));
}

static void add_count(text *out, uint32_t count)
{
    char digits[10];
    size_t first = sizeof digits;
    do
        digits[--first] = (char)('0' + count % 10);
    while ((count /= 10) > 0);
    wits_text_add_bytes(out, digits + first, sizeof digits - first);
}

static void write_tally(const query_run *run, text *out)
{
    size_t start = out->length;
    for (uint32_t i = 0; i < run->steps.count; i++) {
        const step_state *state = &run->steps.items[i];
        if (state->rejected == 0)
            continue;
        if (out->length > start)
            add_words(out, ", ");
        add_count(out, state->rejected);
        add_words(out, state->step->is_score ? " scored 0 for " : " failed ");
        add_words(out, name_of(run, state->step->name));
        if (!state->reason)
            continue;
        add_words(out, state->rejected > 1 ? " (such as: " : " (");
        add_words(out, state->reason);
        add_words(out, ")");
    }
    if (run->how.waiting == 0)
        return;
    if (out->length > start)
        add_words(out, ", ");
    add_count(out, run->how.waiting);
    add_words(out, " waiting for the game's answer");
}

void wits_query_write_failure(const query_run *run, text *out)
{
    add_words(out, "of ");
    add_count(out, run->candidates.count);
    add_words(out, run->candidates.count == 1 ? " candidate of query \"" : " candidates of query \"");
    add_words(out, name_of(run, run->request.query->name));
    add_words(out, "\", ");
    write_tally(run, out);
}

static const reading *reading_of(const query_run *run, const candidate *each, uint32_t step)
{
    return &run->readings.items[(size_t)(each - run->candidates.items) * run->request.query->step_count + step];
}

static void describe_score(const query_run *run, const candidate *each, wits_table *row, text *line)
{
    const query_def *query = run->request.query;
    wits_table_add(row, "score", wits_number(each->score));
    wits_table *factors = wits_table_add_table(row, "factors");
    wits_text_add(line, "score %.3g", each->score);
    const char *separator = " [";
    for (uint32_t i = 0; i < query->step_count; i++) {
        if (!query->steps[i].is_score)
            continue;
        const reading *read = reading_of(run, each, i);
        wits_table *factor = wits_table_add_table(factors, NULL);
        wits_table_add(factor, "name", wits_string(name_of(run, query->steps[i].name)));
        wits_table_add(factor, "input", isfinite(read->number) ? wits_number(read->number) : wits_nil());
        wits_table_add(factor, "value", wits_number(read->factor));
        wits_text_add(line, "%s%s %.3g", separator, name_of(run, query->steps[i].name), read->factor);
        if (isfinite(read->number))
            wits_text_add(line, " from %.3g", read->number);
        separator = ", ";
    }
    wits_text_add(line, "%s", query->has_scores ? "]" : "");
    separator = ", with no answer from the game yet for ";
    for (uint32_t i = 0; i < query->step_count; i++) {
        if (reading_of(run, each, i)->pending) {
            wits_text_add(line, "%s%s", separator, name_of(run, query->steps[i].name));
            separator = " or ";
        }
    }
}

static void describe_stop(const query_run *run, const candidate *each, wits_table *row, text *line)
{
    const query_step *step = &run->request.query->steps[each->step];
    double number = reading_of(run, each, each->step)->number;
    const char *name = name_of(run, step->name);
    wits_table_add(row, "test", wits_string(name));
    wits_table_add(row, "reason", value_from_string(each->reason));
    if (each->verdict == CANDIDATE_WAITING) {
        wits_text_add(line, "no answer from the game yet for %s", name);
        return;
    }
    wits_text_add(line, "%s %s", step->is_score ? "scored 0 for" : "failed", name);
    if ((step->is_score || step->has_range) && isfinite(number)) {
        wits_table_add(row, "input", wits_number(number));
        wits_text_add(line, ", at %.3g", number);
        bool is_low = step->has_range && number < query_number(run, &step->min);
        if (step->has_range)
            wits_text_add(line, " against a `%s` of %.3g", is_low ? "min" : "max",
                          query_number(run, is_low ? &step->min : &step->max));
    }
    if (each->reason)
        wits_text_add(line, ": %s", each->reason);
}

/* `words` may be NULL. */
static void describe_candidate(const query_run *run, const query_result *result, const candidate *each,
                               wits_table *list, text *words)
{
    const scene_state *scene = run->places->scene;
    bool passed = each->verdict == CANDIDATE_PASSED || each->verdict == CANDIDATE_ASSUMED;
    bool chosen = false;
    for (uint32_t i = 0; passed && i < result->count; i++)
        chosen = chosen || wits_value_equal(result->found[i], located_value(each->where));
    const char *stopped = each->verdict == CANDIDATE_WAITING ? "waiting" : "rejected";
    const char *status = chosen ? "chosen" : "passed";
    wits_table *row = wits_table_add_table(list, NULL);
    text line = {.memory = scene->memory};
    wits_table_add(row, "id", value_from_id(each->where.id));
    wits_table_add(row, "position", wits_vector(each->where.position));
    wits_table_add(row, "status", wits_string(passed ? status : stopped));
    wits_table_add(row, "assumed", each->verdict == CANDIDATE_ASSUMED ? wits_boolean(true) : wits_nil());
    const object *truth = objects_find(&scene->objects, each->where.id);
    if (truth) {
        wits_scene_write_value(scene, wits_reference(truth->id), &line);
        wits_text_add(&line, " at ");
    }
    wits_scene_write_value(scene, wits_vector(each->where.position), &line);
    wits_text_add(&line, ": %s", chosen ? "chosen, " : "");
    if (passed)
        describe_score(run, each, row, &line);
    else
        describe_stop(run, each, row, &line);
    wits_table_add_text(row, "text", &line);
    if (words) {
        wits_text_add(words, "\n    %s", text_string(&line));
        words->failed |= line.failed;
    }
    wits_text_dispose(&line);
}

/* Those that pass come first, best first, and then the rest, by how close they came. */
static void describe_candidates(const query_run *run, const query_result *result, wits_table *list, text *words)
{
    uint32_t listed = 0;
    uint32_t written = 0;
    for (; listed < run->passed.count && listed < MAX_REPORTED; listed++) {
        describe_candidate(run, result, &run->candidates.items[run->passed.items[listed].index], list,
                           listed < MAX_WRITTEN ? words : NULL);
        written += listed < MAX_WRITTEN;
    }
    for (uint32_t step = run->request.query->step_count; step-- > 0;) {
        uint32_t of_step = 0;
        for (uint32_t i = 0; i < run->candidates.count && listed < MAX_REPORTED; i++) {
            if (run->candidates.items[i].step != step)
                continue;
            describe_candidate(run, result, &run->candidates.items[i], list, of_step < MAX_WRITTEN ? words : NULL);
            written += of_step++ < MAX_WRITTEN;
            listed++;
        }
    }
    if (written < run->candidates.count)
        wits_text_add(words, "\n    and %u more", (unsigned)(run->candidates.count - written));
}

void wits_query_report(const query_run *run, const query_result *result, wits_table *list, text *words)
{
    const query_def *query = run->request.query;
    wits_table *report = wits_table_add_table(list, NULL);
    text summary = {.memory = run->places->scene->memory};
    if (run->candidates.count == 0) {
        wits_text_add(&summary, "%s", result->reason);
    } else {
        wits_text_add(&summary, "%u of %u candidate%s passed%s", (unsigned)run->passed.count,
                      (unsigned)run->candidates.count, run->candidates.count == 1 ? "" : "s",
                      run->passed.count < run->candidates.count ? "; " : "");
        write_tally(run, &summary);
    }
    wits_table_add(report, "name", wits_string(name_of(run, query->name)));
    wits_table_add(report, "file", wits_string(name_of(run, query->where.file)));
    wits_table_add(report, "line", wits_integer(query->where.line));
    wits_table_add_text(report, "text", &summary);
    wits_text_add(words, "%squery %s (%s:%u): %s", words->length > 0 ? "\n  " : "", name_of(run, query->name),
                  name_of(run, query->where.file), (unsigned)query->where.line, text_string(&summary));
    words->failed |= summary.failed;
    wits_text_dispose(&summary);
    describe_candidates(run, result, wits_table_add_table(report, "candidates"), words);
}
