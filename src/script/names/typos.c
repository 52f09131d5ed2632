/* Finding misspelt names. A name is suspected only if nothing answers to it, and a name that would be answered is one
 * slip away. So a prop that is optional, or a kind of place that a level lacks, gives no warning. */
#include "script/names/names.h"

#include "support/sort.h"

enum {
    MAX_TYPOS = 64,        /* that are listed */
    REVIEWS_PER_CALL = 8,  /* new names that one call of wits_names_log looks at */
    SHORTEST_COMPARED = 3, /* letters */
    LONG_NAME = 7          /* letters, from which two real words seldom differ in just one */
};

#define ROLE(name) (1U << MENTION_##name)

static const struct {
    unsigned partners;     /* the roles that answer to this one */
    const char *complaint; /* leads up to the name; NULL if it is never suspected */
} roles[MENTION_ROLE_COUNT] = {
    [MENTION_SAID] = {ROLE(BARK_RULE), "no bark rule is on the concept"},
    [MENTION_SIGNAL_SENT] = {ROLE(SIGNAL_TAKEN) | ROLE(BARK_RULE), "nothing handles or waits for the signal"},
    [MENTION_SIGNAL_TAKEN] = {ROLE(SIGNAL_SENT) | ROLE(NOTICE), "nothing has sent the signal or notice"},
    [MENTION_BARK_RULE] = {ROLE(SAID) | ROLE(SIGNAL_SENT) | ROLE(NOTICE), "nothing has asked for the bark concept"},
    [MENTION_NOTICE] = {ROLE(SIGNAL_TAKEN) | ROLE(BARK_RULE), NULL},
    [MENTION_PLACE_WANTED] = {ROLE(PLACE_GIVEN), "there has been no place of the kind"},
    [MENTION_NOISE_WANTED] = {ROLE(NOISE_GIVEN), "there has been no noise, damage or change of the kind"},
    [MENTION_KIND_WANTED] = {ROLE(PLACE_GIVEN) | ROLE(NOISE_GIVEN) | ROLE(BODY_GIVEN), "nothing has had the kind"},
    [MENTION_PLACE_GIVEN] = {ROLE(PLACE_WANTED) | ROLE(KIND_WANTED), "no script asks for places of the kind"},
    [MENTION_NOISE_GIVEN] = {ROLE(NOISE_WANTED) | ROLE(KIND_WANTED), "no script knows noises or memories of the kind"},
    [MENTION_BODY_GIVEN] = {ROLE(KIND_WANTED), "no script asks for the kind"},
    [MENTION_PROP_READ] = {ROLE(PROP_SET), "nothing has had the prop"},
    [MENTION_PROP_SET] = {ROLE(PROP_READ), "no script reads the prop"},
    [MENTION_VAR_TESTED] = {ROLE(VAR_USED), "no function uses the var"},
    [MENTION_VAR_USED] = {ROLE(VAR_TESTED), NULL},
    [MENTION_MARK_TESTED] = {ROLE(MARK_MADE), "nothing makes the mark"},
    [MENTION_MARK_MADE] = {ROLE(MARK_TESTED), NULL},
    [MENTION_VALUE_GIVEN] = {ROLE(VALUE_KNOWN), "a command has the unknown value"},
    [MENTION_PACE_GIVEN] = {ROLE(PACE_KNOWN), "a move has the unknown pace"},
};

/* Names that the manual uses, whether or not the stock scripts that use them are loaded. */
static const char usual_names[] = " ambush ammunition chokepoint cover door medkit patrol room weapon window died "
                                  "explosion footstep shot health locked ";
/* Words in their own right that are one slip away from one of those, or from a name in Wits or the stock cast. */
static const char other_words[] = " aid air arm armor cash clap clip cower coven crush dead dies diet doom dried fact "
                                  "fade farce forge fun hunt hurl hut lander leaded loader locker log look lower oven "
                                  "pack page peace peak peel petrol place pull roof root rouge router routed rub rush "
                                  "shoot shop short shout slot soot spot stops stream toll wake wall widow ";

static bool is_among(const char *words, const mention_entry *named)
{
    for (const char *at = words; (at = strstr(at, named->name)); at++)
        if (at > words && at[-1] == ' ' && at[named->length] == ' ')
            return true;
    return false;
}

/* ---- Slips ---- */

typedef enum slip {
    SLIP_NONE,
    SLIP_PLAIN,  /* of letter case, order, or a letter more or less: it seldom makes another word */
    SLIP_ENDING, /* a last letter more or less, as in a plural */
    SLIP_LETTER  /* one letter for another */
} slip;

static int folded(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static size_t common_start(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && folded(a[length]) == folded(b[length]))
        length++;
    return length;
}

static bool is_same(const char *a, const char *b)
{
    size_t length = common_start(a, b);
    return !a[length] && !b[length];
}

/* Whether a character tells things of a series apart, as in "gate2" or "gate_b". */
static bool is_label(const char *name, size_t at)
{
    bool starts_word = at == 0 || name[at - 1] == '_' || (name[at] >= 'A' && name[at] <= 'Z');
    return (name[at] >= '0' && name[at] <= '9') || (starts_word && (!name[at + 1] || name[at + 1] == '_'));
}

static slip slip_between(const mention_entry *one, const mention_entry *other)
{
    const mention_entry *shorter = one->length <= other->length ? one : other;
    const mention_entry *longer = shorter == one ? other : one;
    if (longer->length - shorter->length > 1 || shorter->length < SHORTEST_COMPARED || one->hash == other->hash)
        return SLIP_NONE;
    size_t at = common_start(shorter->name, longer->name);
    const char *a = shorter->name + at;
    const char *b = longer->name + at;
    if (!*b)
        return SLIP_PLAIN;
    bool is_swap = a[0] && a[0] == b[1] && a[1] == b[0] && is_same(a + 2, b + 2);
    if (is_label(longer->name, at) || (at == 0 && !is_swap && shorter->length < LONG_NAME))
        return SLIP_NONE;
    if (longer->length > shorter->length)
        return !is_same(a, b + 1) ? SLIP_NONE : *a || b[0] == b[-1] ? SLIP_PLAIN : SLIP_ENDING;
    if (is_swap)
        return SLIP_PLAIN;
    return is_same(a + 1, b + 1) && !is_label(shorter->name, at) ? SLIP_LETTER : SLIP_NONE;
}

/* ---- Judging ---- */

/* The scripts' mentions, and then the game's. */
static uint32_t count_of(const bindings *bound)
{
    return bound->mentions.entries.count + bound->game->mentions.entries.count;
}

static mention_entry *entry_at(const bindings *bound, uint32_t index)
{
    uint32_t own = bound->mentions.entries.count;
    return index < own ? &bound->mentions.entries.items[index] : &bound->game->mentions.entries.items[index - own];
}

static bool is_from_game(const mention_entry *named)
{
    return !named->file && !named->is_stock;
}

static bool is_answered(const bindings *bound, const mention_entry *named)
{
    for (mention_role role = 0; roles[named->role].partners >> role; role++)
        if ((roles[named->role].partners >> role & 1) &&
            (wits_mentions_find(&bound->mentions, role, named->hash) ||
             wits_mentions_find(&bound->game->mentions, role, named->hash)))
            return true;
    return false;
}

static bool is_trusted(const bindings *bound, const mention_entry *named)
{
    return named->is_stock || is_answered(bound, named) || is_among(usual_names, named) ||
           wits_mentions_find(&bound->mentions, MENTION_ACCEPTED, named->hash);
}

/* Whether `typed`, which nothing answers to, is more likely a slip for `other` than a name of its own. */
static bool is_slip_for(const bindings *bound, const mention_entry *typed, const mention_entry *other)
{
    bool is_partner = roles[typed->role].partners >> other->role & 1;
    slip how = is_partner || other->role == typed->role ? slip_between(typed, other) : SLIP_NONE;
    if (how == SLIP_NONE || (!is_partner && (is_from_game(typed) || is_from_game(other))))
        return false;
    /* Whoever writes both spellings may mean two things, such as "cart" and "card", or the props "key" and "keys". */
    const mention_list *own = is_from_game(typed) ? &bound->game->mentions : &bound->mentions;
    const mention_entry *twin = wits_mentions_find(own, typed->role, other->hash);
    bool is_built_in = other->is_stock && !other->file;
    bool is_prop = typed->role == MENTION_PROP_READ || typed->role == MENTION_PROP_SET;
    if (twin && !is_built_in && (is_from_game(typed) || twin->in_project) &&
        ((how == SLIP_LETTER && typed->length < LONG_NAME) || (how == SLIP_ENDING && is_prop)))
        return false;
    if (is_trusted(bound, other) || is_among(other_words, other))
        return true;
    if (!is_partner)
        return other->is_declared && !typed->is_declared;
    /* Either may be the slip. One warning names both, at the one that has a line. */
    return is_from_game(other) || (!is_from_game(typed) && typed->role < other->role);
}

/* The name that was probably meant, or NULL. */
static const mention_entry *meant_by(const bindings *bound, const mention_entry *typed)
{
    if (!roles[typed->role].complaint || bound->mentions.is_partial || bound->game->mentions.is_partial ||
        is_trusted(bound, typed) || is_among(other_words, typed))
        return NULL;
    const mention_entry *meant = NULL;
    for (uint32_t i = 0, count = count_of(bound); i < count; i++) {
        const mention_entry *other = entry_at(bound, i);
        if (is_slip_for(bound, typed, other) && (!meant || strcmp(other->name, meant->name) < 0))
            meant = other;
    }
    return meant;
}

static bool is_amiss(const bindings *bound, const mention_entry *named)
{
    return named->role == MENTION_FALSE_RETURN || meant_by(bound, named);
}

static void write_warning(const bindings *bound, const mention_entry *typed, text *out)
{
    if (typed->file)
        wits_text_add(out, "%s:%u: ", typed->file, (unsigned)typed->line);
    const mention_entry *meant = meant_by(bound, typed);
    if (!meant) {
        wits_text_add(
            out, "warning: %s returns false and a reason, which does not stop it; return \"failed\" and the reason",
            typed->name);
        return;
    }
    size_t start = out->length;
    wits_text_add(out, "warning: %s \"%s\"%s (did you mean \"%s\"", roles[typed->role].complaint, typed->name,
                  is_from_game(typed) ? ", which the game gave" : "", meant->name);
    if (is_from_game(meant))
        wits_text_add(out, ", as the game has it");
    else if (meant->in_project && !meant->is_stock)
        wits_text_add(out, ", as at %s:%u", meant->file, (unsigned)meant->line);
    wits_text_add(out, "?)");
    /* A warning is one line. */
    for (size_t i = start; i < out->length; i++)
        if (out->characters[i] == '\n' || out->characters[i] == '\r')
            out->characters[i] = ' ';
}

static int compare_places(const void *first, const void *second)
{
    const mention_entry *a = *(const mention_entry *const *)first;
    const mention_entry *b = *(const mention_entry *const *)second;
    int order = a->file && b->file ? strcmp(a->file, b->file) : !a->file - !b->file;
    if (order == 0)
        order = (a->line > b->line) - (a->line < b->line);
    if (order == 0)
        order = strcmp(a->name, b->name);
    return order ? order : (int)a->role - (int)b->role;
}

void wits_names_warn(const script *loaded, text *warnings)
{
    const bindings *bound = &loaded->bound;
    const mention_entry *found[MAX_TYPOS + 1];
    size_t count = 0;
    for (uint32_t i = 0; i < count_of(bound) && count <= MAX_TYPOS; i++)
        if (is_amiss(bound, entry_at(bound, i)))
            found[count++] = entry_at(bound, i);
    wits_sort((void *)found, count, sizeof *found, compare_places);
    for (size_t i = 0; i < count && i < MAX_TYPOS; i++) {
        write_warning(bound, found[i], warnings);
        wits_text_add(warnings, "\n");
    }
    if (count > MAX_TYPOS)
        wits_text_add(warnings, "warning: more names may be misspelt, which are not listed\n");
    if (bound->mentions.entries.count == MAX_MENTIONS || bound->game->mentions.entries.count == MAX_MENTIONS)
        wits_text_add(warnings,
                      "warning: spelling is not checked, since the scripts or the game use %d names or more\n",
                      MAX_MENTIONS);
}

void wits_names_list_game_typos(const script *loaded, wits_table *list, text *scratch)
{
    const bindings *bound = &loaded->bound;
    for (uint32_t i = 0; i < count_of(bound) && wits_table_count(list) < MAX_TYPOS; i++) {
        const mention_entry *typed = entry_at(bound, i);
        if (!is_from_game(typed) || !is_amiss(bound, typed))
            continue;
        wits_table *row = wits_table_add_table(list, NULL);
        wits_text_clear(scratch);
        write_warning(bound, typed, scratch);
        wits_table_add(row, "name", wits_string(typed->name));
        wits_table_add_text(row, "warning", scratch);
    }
}

/* The log may change nothing meanwhile, so no recording has to hold this, and no entry moves. */
static void log_if_amiss(bindings *bound, mention_entry *named)
{
    scene_state *scene = bound->systems->scene;
    if (named->is_logged || bound->typos_logged == MAX_TYPOS || !is_amiss(bound, named))
        return;
    named->is_logged = true;
    bound->typos_logged++;
    text message = {.memory = scene->memory};
    write_warning(bound, named, &message);
    scene->observing = true;
    if (!message.failed)
        scene->log(scene->log_user, WITS_LOG_PRINT, message.characters);
    scene->observing = false;
    wits_text_dispose(&message);
}

/* A new name may be a slip, or show that an earlier one is. */
void wits_names_log(script *loaded)
{
    bindings *bound = &loaded->bound;
    mention_list *own = &bound->mentions;
    mention_list *games = &bound->game->mentions;
    for (int left = bound->systems->scene->log ? REVIEWS_PER_CALL : 0; left > 0;) {
        bool is_own = bound->mentions_reviewed < own->entries.count;
        if (!is_own && bound->game_mentions_reviewed == games->entries.count)
            return;
        mention_entry *fresh = is_own ? &own->entries.items[bound->mentions_reviewed++]
                                      : &games->entries.items[bound->game_mentions_reviewed++];
        if (fresh->is_stock || (is_own && is_answered(bound, fresh)))
            continue;
        left--;
        log_if_amiss(bound, fresh);
        for (uint32_t i = 0, count = count_of(bound); i < count; i++)
            if (slip_between(fresh, entry_at(bound, i)) != SLIP_NONE)
                log_if_amiss(bound, entry_at(bound, i));
    }
}
