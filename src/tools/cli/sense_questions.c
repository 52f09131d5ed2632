/* --sight and --hearing: why an agent does or does not perceive something, told at each change of the verdict. */
#include "cli/sense_questions.h"

#include "support/arena.h"
#include "support/hash.h"

#include <stdlib.h>
#include <string.h>

wits_id object_called(wits_runtime *ai, const char *name, spelling_hint *hint)
{
    char *end;
    wits_id found = strtoull(name, &end, 10);
    if (!*end && wits_exists(ai, found))
        return found;
    wits_table *everything = wits_list_objects(ai);
    spelling search = {.typed = name};
    arena labels = {0};
    found = WITS_NONE;
    for (size_t i = 0; !found && i < wits_table_count(everything); i++) {
        wits_value each = wits_table_value(everything, i);
        const char *label = wits_label(ai, WITS_NONE, each);
        if (label && strcmp(label, name) == 0)
            found = wits_to_id(each);
        else if (label && (label = wits_arena_copy_text(&labels, label, strlen(label))))
            wits_spelling_offer(&search, label);
    }
    *hint = wits_spelling_hint(&search);
    wits_arena_dispose(&labels);
    wits_table_release(everything);
    return found;
}

static const char *string_of(const wits_table *answer, const char *key)
{
    return wits_to_string(wits_table_get(answer, key), "");
}

/* Adds a verdict to `now`, and returns whether `before` lacks it. `answer` is NULL for a subject that is not there. */
static bool is_news(const wits_table *answer, const told_verdicts *before, told_verdicts *now)
{
    const char *verdict = string_of(answer, "verdict"), *kind = string_of(answer, "kind");
    uint64_t key = hash_combine(hash_bytes(verdict, strlen(verdict)), hash_bytes(kind, strlen(kind)));
    key = hash_combine(key, wits_to_id(wits_table_get(answer, "source")));
    if (now->count < MOST_VERDICTS)
        now->keys[now->count++] = key;
    for (size_t i = 0; i < before->count; i++)
        if (before->keys[i] == key)
            return false;
    return true;
}

exit_status sense_question_answer(const invocation *call, wits_runtime *ai, const question *asked, wits_id agent,
                                  bool is_due, told_verdicts *told)
{
    spelling_hint hint = {0};
    told_verdicts now = {.subject = told->subject};
    if (*asked->subject && !wits_exists(ai, now.subject))
        now.subject = object_called(ai, asked->subject, &hint);
    const char *key = asked->is_sight ? "sight" : "hearing";
    if (*asked->subject && !now.subject) {
        char text[sizeof hint.text + 200];
        wits_format(text, sizeof text, "Nothing is called \"%.100s\" at this moment%s.", asked->subject, hint.text);
        if (is_news(NULL, told, &now) || is_due)
            question_print(call, wits_time(ai), asked, text, key, NULL);
        *told = now;
        return EXIT_OK;
    }
    wits_table *answer = (asked->is_sight ? wits_explain_sight : wits_explain_hearing)(ai, agent, now.subject);
    if (!answer)
        return report_fault(call, "wits %s: %s", call->command->name, wits_last_error(ai));
    const wits_table *noises = wits_to_table(wits_table_get(answer, "noises"));
    for (size_t i = asked->is_sight ? 1 : wits_table_count(noises); i-- > 0;) {
        const wits_table *part = asked->is_sight ? answer : wits_to_table(wits_table_value(noises, i));
        if (is_news(part, told, &now) && !is_due)
            question_print(call, wits_time(ai), asked, string_of(part, "text"), key, part);
    }
    if (is_due)
        question_print(call, wits_time(ai), asked, string_of(answer, "text"), key, answer);
    wits_table_release(answer);
    *told = now;
    return EXIT_OK;
}
