/* The director's recent decisions. */
#include "core/director/internal.h"

#include "support/format.h"
#include "support/utf8.h"

/* Each subject has its own quota, so that a stream of wanderers does not push the last mob out of the history. */
enum {
    KEPT_PHASES = 16,
    KEPT_FOR_A_POPULATION = 6,
    KEPT_IN_ALL = 128
};

static void write_phrase(char *reason, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

static void write_phrase(char *reason, const char *format, va_list arguments)
{
    if (wits_format_list(reason, REASON_SIZE, format, arguments) < REASON_SIZE)
        return;
    size_t end = wits_utf8_whole(reason, REASON_SIZE - sizeof "...");
    memcpy(reason + end, "...", sizeof "...");
}

void wits_director_phrase(char *reason, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_phrase(reason, format, arguments);
    va_end(arguments);
}

static bool share_a_subject(const director_decision *a, const director_decision *b)
{
    return (a->type == DECISION_PHASE) == (b->type == DECISION_PHASE) &&
           (a->type == DECISION_PHASE || a->name == b->name);
}

static void make_room(director_system *director, const director_decision *latest)
{
    uint32_t left = latest->type == DECISION_PHASE ? KEPT_PHASES : KEPT_FOR_A_POPULATION;
    for (uint32_t i = director->history.count; i-- > 0;) {
        if (share_a_subject(&director->history.items[i], latest) && --left == 0) {
            array_remove(&director->history, i);
            return;
        }
    }
    if (director->history.count == KEPT_IN_ALL)
        array_remove(&director->history, 0);
}

void wits_director_note(director_system *director, decision_type type, symbol name, source_line where,
                        const char *format, ...)
{
    director_decision latest = {director->scene->now, type, name, where, director->team.intensity,
                                director->team.front, ""};
    va_list arguments;
    va_start(arguments, format);
    write_phrase(latest.reason, format, arguments);
    va_end(arguments);
    make_room(director, &latest);
    if (array_reserve(director->scene->memory, &director->history, director->history.count + 1))
        director->history.items[director->history.count++] = latest;
}
