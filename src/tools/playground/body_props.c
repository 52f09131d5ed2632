/* Readings: the true state of a body, kept in its props and in the stored facts with the same names. */
#include "playground/internal.h"

#include <string.h>

enum {
    READING_ARMED,
    READING_LOADED,
    READING_ROUNDS,
    READING_HEALTH
};

typedef struct reading {
    const char *name;
    int value;
    bool is_boolean;
    bool waits; /* until the act is over: its action may be about to count the same item itself */
} reading;

static reading take_reading(const game *play, const body *someone, int number)
{
    const scenario *rules = play->rules;
    int item = number - FIXED_READINGS;
    int condition = item - rules->items.count;
    double full = build_of(play, someone)->health;
    switch (number) {
    case READING_ARMED:
        return (reading){"armed", someone->weapon != NO_INDEX, true, false};
    case READING_LOADED:
        return (reading){"loaded", someone->rounds > 0, true, false};
    case READING_ROUNDS:
        return (reading){"rounds", someone->rounds, false, true};
    case READING_HEALTH:
        return (reading){"health", isinf(full) ? 100 : (int)ceil(100 * someone->health / full), false, false};
    default:
        if (condition < 0)
            return (reading){rules->items.items[item].name.text, someone->items[item], false, true};
        return (reading){rules->conditions.items[condition].name.text, (int)(someone->conditions >> condition & 1U),
                         true, false};
    }
}

int readings_number(const game *play, const char *name)
{
    const body anyone = {.weapon = NO_INDEX};
    for (int i = 0;
         play->rules->cast.count && i < FIXED_READINGS + play->rules->items.count + play->rules->conditions.count; i++)
        if (strcmp(take_reading(play, &anyone, i).name, name) == 0)
            return i;
    return NO_INDEX;
}

const char *readings_change(const game *play, body *someone, int number, int value)
{
    if (number < READING_HEALTH && value > 0 && someone->weapon == NO_INDEX)
        return "the body has no weapon; give its cast member one";
    if (number == READING_HEALTH && (value < 1 || value > 100))
        return "health is a percentage, from 1 to 100";
    if (number == READING_ARMED && value == 0) {
        someone->weapon = NO_INDEX;
        someone->rounds = 0;
    } else if (number == READING_LOADED) {
        someone->rounds = value ? play->rules->weapons.items[someone->weapon].magazine : 0;
    } else if (number == READING_ROUNDS) {
        someone->rounds = value;
    } else if (number == READING_HEALTH) {
        someone->health = build_of(play, someone)->health * value / 100;
    } else if (number >= FIXED_READINGS) {
        someone->items[number - FIXED_READINGS] = value;
    }
    return NULL;
}

static wits_value value_of(reading taken)
{
    return taken.is_boolean ? wits_boolean(taken.value != 0) : wits_integer(taken.value);
}

bool readings_is_shared_fact(const game *play, const char *name)
{
    wits_value value;
    return wits_get_shared_fact(play->ai, NULL, name, &value) == WITS_OK;
}

/* A shared fact is never written, since what one body carries is not the team's stock. */
static void publish_fact(game *play, const body *someone, reading_use *use, reading now)
{
    bool is_fact = *use == READING_UNTRIED ? !readings_is_shared_fact(play, now.name) : *use == READING_IS_FACT;
    is_fact = is_fact && wits_set_fact(play->ai, someone->id, now.name, value_of(now)) == WITS_OK;
    *use = is_fact ? READING_IS_FACT : READING_IS_NO_FACT;
}

void readings_publish(game *play, body *someone, bool for_the_first_time)
{
    if (someone->life == BODY_GONE || !(someone->has_news || someone->is_doubtful || for_the_first_time))
        return;
    bool is_doubtful = someone->is_doubtful;
    someone->has_news = someone->is_doubtful = false;
    for (int i = 0; i < FIXED_READINGS + play->rules->items.count + play->rules->conditions.count; i++) {
        reading now = take_reading(play, someone, i);
        bool has_changed = for_the_first_time || now.value != someone->readings[i];
        if (has_changed && now.waits && someone->act.active && !is_doubtful) {
            someone->has_news = true;
            continue;
        }
        wits_value value = value_of(now);
        someone->readings[i] = now.value;
        if (has_changed)
            wits_set_prop(play->ai, someone->id, now.name, value);
        if ((has_changed || is_doubtful) && someone->is_agent)
            publish_fact(play, someone, &play->reading_uses[i], now);
    }
}

void readings_doubt_all(game *play)
{
    memset(play->reading_uses, 0, sizeof play->reading_uses);
    for (int i = 0; i < play->body_count; i++)
        play->bodies[i].is_doubtful = true;
}

wits_table *readings_table(const game *play, const body *someone)
{
    named_values given = cast_of(play, someone)->props;
    wits_table *props = wits_table_create(play->ai);
    bool fits = props != NULL;
    for (int i = 0; fits && i < given.count; i++)
        fits = wits_table_set(props, given.items[i].key.text, given.items[i].value) == WITS_OK;
    for (int i = 0; fits && i < FIXED_READINGS + play->rules->items.count + play->rules->conditions.count; i++) {
        reading now = take_reading(play, someone, i);
        fits = wits_table_set(props, now.name, value_of(now)) == WITS_OK;
    }
    if (!fits)
        wits_table_release(props);
    return fits ? props : NULL;
}

void readings_set_props(game *play, wits_id object, named_values props)
{
    for (int i = 0; object != WITS_NONE && i < props.count; i++)
        wits_set_prop(play->ai, object, props.items[i].key.text, props.items[i].value);
}
