/* Matching Lua's patterns, by backtracking. Classes of characters are those of ASCII, whatever the locale. */
#include "script/sandbox/matcher.h"

#include "script/sandbox/budget.h"

enum {
    MOST_DEPTH = 200, /* repeats and captures that are open to backtracking at one time */
    FREE_NESTING = 16,
    STEPS_PER_INSTRUCTION = 2,
    STEPS_PER_PAYMENT = 128
};

/* The part of a pattern that matches one character: a literal, a dot, a class or a set. */
typedef struct single {
    const char *start, *end;
} single;

static void pay(matcher *match)
{
    wits_budget_charge(match->lua, match->unpaid_steps / STEPS_PER_INSTRUCTION);
    match->unpaid_steps %= STEPS_PER_INSTRUCTION;
}

static void take_steps(matcher *match, size_t steps)
{
    match->unpaid_steps += steps;
    if (match->unpaid_steps >= STEPS_PER_PAYMENT)
        pay(match);
}

static bool is_between(char character, char low, char high)
{
    return (unsigned char)character >= (unsigned char)low && (unsigned char)character <= (unsigned char)high;
}

/* `name` is what follows a percent sign. */
static bool is_in_class(char character, char name)
{
    bool letter = is_between((char)(character | 0x20), 'a', 'z');
    bool digit = is_between(character, '0', '9');
    bool visible = is_between(character, '!', '~');
    bool inverted = is_between(name, 'A', 'Z');
    switch (inverted ? name | 0x20 : name) {
    case 'a':
        return letter != inverted;
    case 'c':
        return (!visible && character != ' ' && is_between(character, 0, 127)) != inverted;
    case 'd':
        return digit != inverted;
    case 'g':
        return visible != inverted;
    case 'l':
        return is_between(character, 'a', 'z') != inverted;
    case 'p':
        return (visible && !letter && !digit) != inverted;
    case 's':
        return (character == ' ' || is_between(character, '\t', '\r')) != inverted;
    case 'u':
        return is_between(character, 'A', 'Z') != inverted;
    case 'w':
        return (letter || digit) != inverted;
    case 'x':
        return (digit || is_between((char)(character | 0x20), 'a', 'f')) != inverted;
    case 'z':
        return (character == '\0') != inverted;
    default:
        return character == name;
    }
}

static bool is_in_set(char character, single set)
{
    bool inverted = set.start[1] == '^';
    const char *bracket = set.end - 1;
    bool found = false;
    for (const char *member = set.start + 1 + inverted; member < bracket && !found;) {
        if (member[0] == '%') {
            found = is_in_class(character, member[1]);
            member += 2;
        } else if (member[1] == '-' && member + 2 < bracket) {
            found = is_between(character, member[0], member[2]);
            member += 3;
        } else {
            found = character == *member++;
        }
    }
    return found != inverted;
}

static single read_single(matcher *match, const char *rule)
{
    const char *end = rule + 1;
    if (*rule == '%' && end++ == match->pattern_end)
        luaL_error(match->lua, "malformed pattern (ends with '%%')");
    if (*rule == '[') {
        const char *first = end + (*end == '^');
        for (end = first; end < match->pattern_end && (*end != ']' || end == first); end++)
            if (*end == '%' && end + 1 < match->pattern_end)
                end++;
        if (end++ == match->pattern_end)
            luaL_error(match->lua, "malformed pattern (missing ']')");
        take_steps(match, (size_t)(end - rule) / 4);
    }
    return (single){rule, end};
}

static bool accepts(matcher *match, single item, const char *at)
{
    take_steps(match, 1 + (size_t)(item.end - item.start) / 4);
    if (at == match->subject_end)
        return false;
    if (*item.start == '%')
        return is_in_class(*at, item.start[1]);
    if (*item.start == '[')
        return is_in_set(*at, item);
    return *item.start == '.' || *item.start == *at;
}

static const char *match_rest(matcher *match, const char *at, const char *rule);

/* Takes as many as it can, up to `most`, and gives them back one by one until the rest matches. */
static const char *match_longest(matcher *match, const char *at, single item, size_t least, size_t most)
{
    size_t taken = 0;
    while (taken < most && accepts(match, item, at + taken))
        taken++;
    for (size_t tries = taken + 1; tries-- > least;) {
        const char *end = match_rest(match, at + tries, item.end + 1);
        if (end)
            return end;
    }
    return NULL;
}

static const char *match_shortest(matcher *match, const char *at, single item)
{
    const char *end;
    while (!(end = match_rest(match, at, item.end + 1)) && accepts(match, item, at))
        at++;
    return end;
}

static const char *match_opening(matcher *match, const char *at, const char *rule)
{
    if (match->capture_count == MOST_CAPTURES)
        luaL_error(match->lua, "too many captures");
    bool is_position = rule[1] == ')';
    match->captures[match->capture_count++] = (capture){at, is_position ? at : NULL, is_position};
    const char *end = match_rest(match, at, rule + 1 + is_position);
    if (!end)
        match->capture_count--;
    return end;
}

static const char *match_closing(matcher *match, const char *at, const char *rule)
{
    for (int i = match->capture_count; i-- > 0;) {
        capture *open = &match->captures[i];
        if (open->end)
            continue;
        open->end = at;
        const char *end = match_rest(match, at, rule + 1);
        if (!end)
            open->end = NULL;
        return end;
    }
    luaL_error(match->lua, "invalid pattern capture");
    return NULL;
}

static const char *skip_balanced(matcher *match, const char *at, const char *pair)
{
    if (match->pattern_end - pair < 2)
        luaL_error(match->lua, "malformed pattern (missing arguments to '%%b')");
    if (at == match->subject_end || *at != pair[0])
        return NULL;
    for (size_t open = 1; ++at < match->subject_end;) {
        take_steps(match, 1);
        if (*at != pair[1])
            open += *at == pair[0];
        else if (--open == 0)
            return at + 1;
    }
    return NULL;
}

static const char *skip_copy(matcher *match, const char *at, int number)
{
    if (number < 1 || number > match->capture_count || !match->captures[number - 1].end) {
        luaL_error(match->lua, "invalid capture index %%%d in pattern", number);
        return NULL;
    }
    const capture *earlier = &match->captures[number - 1];
    size_t length = (size_t)(earlier->end - earlier->start);
    take_steps(match, length / BYTES_PER_INSTRUCTION);
    bool fits = !earlier->is_position && length <= (size_t)(match->subject_end - at);
    return fits && memcmp(earlier->start, at, length) == 0 ? at + length : NULL;
}

static bool is_special_escape(const char *rule)
{
    return rule[0] == '%' && (rule[1] == 'b' || rule[1] == 'f' || is_between(rule[1], '0', '9'));
}

/* Matches %b, %f or %1, none of which leaves a choice, and moves `*rule` past it. */
static const char *skip_special_escape(matcher *match, const char *at, const char **rule)
{
    char kind = (*rule)[1];
    *rule += 2;
    if (kind == 'b') {
        at = skip_balanced(match, at, *rule);
        *rule += 2;
        return at;
    }
    if (kind != 'f')
        return skip_copy(match, at, kind - '0');
    if (**rule != '[')
        luaL_error(match->lua, "missing '[' after '%%f' in pattern");
    single set = read_single(match, *rule);
    *rule = set.end;
    bool was_inside = at == match->subject ? is_in_set('\0', set) : is_in_set(at[-1], set);
    return !was_inside && is_in_set(*at, set) ? at : NULL;
}

static const char *match_items(matcher *match, const char *at, const char *rule)
{
    while (at && rule < match->pattern_end) {
        take_steps(match, 1);
        if (*rule == '(')
            return match_opening(match, at, rule);
        if (*rule == ')')
            return match_closing(match, at, rule);
        if (*rule == '$' && rule + 1 == match->pattern_end)
            return at == match->subject_end ? at : NULL;
        if (is_special_escape(rule)) {
            at = skip_special_escape(match, at, &rule);
            continue;
        }
        single item = read_single(match, rule);
        char repeat = *item.end;
        if (repeat == '-')
            return match_shortest(match, at, item);
        if (repeat == '*' || repeat == '+' || repeat == '?')
            return match_longest(match, at, item, repeat == '+', repeat == '?' ? 1 : SIZE_MAX);
        at = accepts(match, item, at) ? at + 1 : NULL;
        rule = item.end;
    }
    return at;
}

static const char *match_rest(matcher *match, const char *at, const char *rule)
{
    if (++match->depth > MOST_DEPTH)
        luaL_error(match->lua, "pattern too complex");
    const char *end = match_items(match, at, rule);
    match->depth--;
    return end;
}

const char *wits_matcher_try(matcher *match, const char *start)
{
    /* The matcher shares the C stack with the calls that it is nested in. */
    uint32_t nesting = sandbox_of(match->lua)->nesting;
    match->depth = nesting > FREE_NESTING ? 3 * (int)(nesting - FREE_NESTING) : 0;
    match->capture_count = 0;
    match->unpaid_steps = STEPS_PER_INSTRUCTION;
    const char *end = match_rest(match, start, match->pattern);
    pay(match);
    return end;
}
