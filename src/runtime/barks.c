/* The public API of barks. */
#include "runtime/runtime.h"

wits_status wits_say_impl(wits_runtime *runtime, wits_id speaker, const char *topic, wits_id about,
                          const wits_table *context)
{
    /* The game may go on to change its table, so this one is not shared. */
    wits_table *copy = context ? wits_table_copy(&runtime->memory, context) : NULL;
    if (context && !copy)
        return wits_runtime_check(runtime, WITS_OUT_OF_MEMORY, "wits_say");
    wits_mentions_note(&runtime->game.mentions, MENTION_SAID, topic);
    symbol name = wits_symbols_find(&runtime->systems->scene->names, topic);
    bool queued = !name || wits_barks_request(runtime->systems->barks, speaker, name, about, copy, BARK_FROM_NOTHING);
    wits_table_release(copy);
    return wits_runtime_check(runtime, queued ? WITS_OK : WITS_OUT_OF_MEMORY, "wits_say");
}

static wits_status set_remaining(wits_runtime *runtime, wits_id speaker, const char *line, double seconds,
                                 const char *call)
{
    if (!wits_barks_set_remaining(runtime->systems->barks, speaker, line, micros_from(seconds)))
        return wits_runtime_fail(runtime, WITS_STALE_ID, "%s: the agent is not saying %s", call,
                                 line ? line : "anything");
    return WITS_OK;
}

wits_status wits_finish_bark_impl(wits_runtime *runtime, wits_id agent, const char *line)
{
    return set_remaining(runtime, agent, line, 0, "wits_finish_bark");
}

wits_status wits_hold_bark_impl(wits_runtime *runtime, wits_id agent, const char *line, double seconds)
{
    return set_remaining(runtime, agent, line, seconds, "wits_hold_bark");
}

wits_status wits_set_language_impl(wits_runtime *runtime, const char *language)
{
    spelling guess = {.typed = language};
    if (wits_barks_set_language(runtime->systems->barks, &guess))
        return WITS_OK;
    return wits_runtime_fail(runtime, WITS_UNKNOWN_NAME, "wits_set_language: unknown language \"%s\"%s", language,
                             guess.nearest ? wits_spelling_hint(&guess).text
                                           : "; the scripts declare each with wits.language");
}

const char *wits_language(wits_runtime *runtime)
{
    return wits_barks_language(runtime->systems->barks);
}

wits_table *wits_list_barks(wits_runtime *runtime)
{
    wits_table *lines = wits_table_new(&runtime->memory);
    wits_barks_list_lines(runtime->systems->barks, lines);
    return wits_runtime_finish_table(runtime, lines, "wits_list_barks");
}
