/* Every key of scenario.lua, with its default and its range. */
#include "playground/schema.h"

#include <math.h>

/* Each table below defines OWNER as the struct that it fills. */
#define AT(member, sort) .key = #member, .type = (sort), .offset = offsetof(OWNER, member)
#define NUMBER(member, start, least, most) AT(member, FIELD_NUMBER), .initial = (start), .low = (least), .high = (most)
#define INTEGER(member, start, least, most)                                                                            \
    AT(member, FIELD_INTEGER), .initial = (start), .low = (least), .high = (most)
#define BOOLEAN(member, start) AT(member, FIELD_BOOLEAN), .initial = (start)
#define TEXT(member) AT(member, FIELD_TEXT)
#define CHOICE(member, start, names) AT(member, FIELD_CHOICE), .initial = (start), .choices = (names)
#define REFERENCE(member, rule) AT(member, FIELD_REFERENCE), .kind = (rule)
#define RECORD(member, parts) AT(member, FIELD_RECORD), .fields = (parts)
#define LIST_OF(member, element, c_type) AT(member, FIELD_LIST), .fields = &(element), .size = sizeof(c_type)
#define EFFECTS(member) LIST_OF(member, an_effect, effect), LIVE
#define VALUES(member) AT(member, FIELD_MAP), .fields = &a_value, .size = sizeof(named_value)
#define LIVE .is_live = true
#define BIT(verb) (1U << (verb))
#define TAKEN_BY(bits) .verbs = (bits)
#define NEEDED_BY(bits) .verbs = (bits), .required_by = (bits)

#define DAY 86400
#define PLENTY 1000000

/* Each in the order of its enum. */
static const char *const effect_verbs[] = {"shoot", "reload", "take",    "drop", "throw",  "dash",   "hurt",
                                           "heal",  "give",   "afflict", "cure", "stance", "signal", "noise",
                                           "spawn", "become", "vanish",  "fail", NULL};
const char *const step_verbs[] = {"walk",  "sneak",  "run",   "wait",  "hide", "use",
                                  "fight", "repeat", "leave", "order", NULL};
static const char *const control_verbs[] = {"play", "use", "pace", "order", NULL};
static const char *const control_objects[] = {"aim", "enemy", "teammate", "self", NULL};
static const char *const audiences[] = {"self", "target", "around", NULL};
static const char *const directions[] = {"toward", "away", "aside", NULL};
static const char *const roles[] = {"place", "entity", "hazard", "hidden", NULL};
static const char *const fight_modes[] = {"never", "hurt", "sight", NULL};
const char *const compass_names[] = {"east", "south", "west", "north", NULL};
static const char *const terrains[] = {"floor",       "wall",      "low_cover",   "pit",         "window",
                                       "open_window", "open_door", "closed_door", "locked_door", NULL};

static const field a_value = {.type = FIELD_SCALAR, .offset = offsetof(named_value, value)};
static const field a_meaning = {.type = FIELD_MENTION, .offset = offsetof(marker_rule, meaning)};
static const field a_terrain = {.type = FIELD_CHOICE, .offset = offsetof(layer_rule, terrain), .choices = terrains};
static const field a_function = {.type = FIELD_FUNCTION, .offset = offsetof(named_function, function)};
static const field a_name = {.type = FIELD_TEXT};
static const field an_animation = {.type = FIELD_REFERENCE, .kind = RULE_ANIMATION};
static const field a_control = {.type = FIELD_REFERENCE, .kind = RULE_CONTROL};
static const field an_amount = {.type = FIELD_INTEGER, .offset = offsetof(item_amount, amount), .high = PLENTY};
const field amounts_shape = {.type = FIELD_MAP, .fields = &an_amount, .size = sizeof(item_amount)};

#define OWNER sound
static const field sound_fields[] = {{TEXT(kind), .required = true}, {NUMBER(radius, 0, 0, 1000)}, {0}};
#undef OWNER

#define OWNER stage_hint
static const field stage_fields[] = {
    {NUMBER(from, 3, 0, 1000)}, {NUMBER(to, 12, 0, 1000)}, {AT(beside, FIELD_MENTION)}, {BOOLEAN(unseen, false)}, {0},
};
#undef OWNER

#define OWNER effect
#define ON_BODIES (BIT(EFFECT_NOISE) - BIT(EFFECT_HURT)) /* from hurt to signal */
static const field effect_fields[] = {
    {CHOICE(to, TO_SELF, audiences), TAKEN_BY(ON_BODIES)},
    {NUMBER(radius, 0, 0, 1000), TAKEN_BY(ON_BODIES | BIT(EFFECT_NOISE))},
    {NUMBER(amount, 1, 0, PLENTY), TAKEN_BY(BIT(EFFECT_HURT) | BIT(EFFECT_HEAL) | BIT(EFFECT_GIVE))},
    {BOOLEAN(fades, false), TAKEN_BY(BIT(EFFECT_HURT))},
    {TEXT(kind), TAKEN_BY(BIT(EFFECT_HURT) | BIT(EFFECT_NOISE)), .required_by = BIT(EFFECT_NOISE)},
    {INTEGER(rounds, 0, 1, 1000), TAKEN_BY(BIT(EFFECT_SHOOT))},
    {NUMBER(spread, 1, 0, 100), TAKEN_BY(BIT(EFFECT_SHOOT))},
    {NUMBER(height, 0, 0, 100), TAKEN_BY(BIT(EFFECT_SHOOT))},
    {NUMBER(distance, 0, 0, 1000), NEEDED_BY(BIT(EFFECT_THROW) | BIT(EFFECT_DASH))},
    {NUMBER(speed, 8, 0.1, 100), TAKEN_BY(BIT(EFFECT_THROW) | BIT(EFFECT_DASH))},
    {BOOLEAN(shoves, false), TAKEN_BY(BIT(EFFECT_DASH))},
    {CHOICE(direction, DASH_TOWARD, directions), TAKEN_BY(BIT(EFFECT_DASH))},
    {REFERENCE(thing, RULE_THING), NEEDED_BY(BIT(EFFECT_THROW) | BIT(EFFECT_SPAWN) | BIT(EFFECT_BECOME))},
    {TEXT(change), TAKEN_BY(BIT(EFFECT_BECOME))},
    {REFERENCE(item, RULE_ITEM), NEEDED_BY(BIT(EFFECT_GIVE))},
    {REFERENCE(condition, RULE_CONDITION), NEEDED_BY(BIT(EFFECT_AFFLICT) | BIT(EFFECT_CURE))},
    {REFERENCE(stance, RULE_STANCE), NEEDED_BY(BIT(EFFECT_STANCE))},
    {TEXT(name), NEEDED_BY(BIT(EFFECT_SIGNAL))},
    {TEXT(reason), LIVE, NEEDED_BY(BIT(EFFECT_FAIL))},
    {0},
};
static const field an_effect = {
    .type = FIELD_SENTENCE, .choices = effect_verbs, .fields = effect_fields, .may_be_function = true};
#undef OWNER

#define OWNER step
#define GOING (BIT(STEP_WALK) | BIT(STEP_SNEAK) | BIT(STEP_RUN))
#define WAITING (BIT(STEP_WAIT) | BIT(STEP_HIDE))
#define SUBJECT(word) .key = (word), .type = FIELD_MENTION, .offset = offsetof(step, subject)
static const field step_fields[] = {
    {REFERENCE(animation, RULE_ANIMATION), TAKEN_BY(BIT(STEP_USE))},
    {SUBJECT("to"), NEEDED_BY(GOING)},
    {SUBJECT("at"), TAKEN_BY(BIT(STEP_PLAY) | BIT(STEP_HIDE) | BIT(STEP_ORDER))},
    {.key = "what", .type = FIELD_TEXT, .offset = offsetof(step, order), NEEDED_BY(BIT(STEP_ORDER))},
    {AT(who, FIELD_MENTION), TAKEN_BY(BIT(STEP_ORDER))},
    {SUBJECT("thing"), NEEDED_BY(BIT(STEP_USE))},
    {NUMBER(within, 0, 0, 1000), TAKEN_BY(GOING | BIT(STEP_USE))},
    {NUMBER(seconds, 0, 0, DAY), TAKEN_BY(GOING | WAITING), .required_by = WAITING},
    {REFERENCE(stance, RULE_STANCE), TAKEN_BY(BIT(STEP_WAIT) | BIT(STEP_HIDE))},
    {CHOICE(when, FIGHT_ON_SIGHT, fight_modes), TAKEN_BY(BIT(STEP_FIGHT))},
    {INTEGER(from, 1, 1, PLENTY), TAKEN_BY(BIT(STEP_REPEAT))},
    {TEXT(tells), LIVE, TAKEN_BY(~0U)},
    {0},
};
static const field a_step = {.type = FIELD_SENTENCE, .choices = step_verbs, .fields = step_fields, .plays = true};
#undef OWNER

#define OWNER stance_rule
static const field stance_fields[] = {
    {NUMBER(height, 0, 0.05, 100), .required = true}, {NUMBER(speed, 1, 0.01, 10)}, {0}};
#undef OWNER

#define OWNER pace_rule
static const field pace_fields[] = {
    {NUMBER(speed, 0, 0.01, 30), .required = true},
    {REFERENCE(stance, RULE_STANCE)},
    {RECORD(noise, sound_fields)},
    {0},
};
#undef OWNER

#define OWNER item_rule
static const field item_fields[] = {{INTEGER(most, 99, 1, PLENTY)}, {0}};
#undef OWNER

#define OWNER condition_rule
static const field condition_fields[] = {
    {NUMBER(lasts, INFINITY, 0.01, INFINITY)},
    {NUMBER(every, 1, 0.01, DAY)},
    {NUMBER(speed, 1, 0, 10)},
    {NUMBER(visibility, 1, 0, 100)},
    {NUMBER(spread, 1, 0, 10)},
    {BOOLEAN(quiet, false)},
    {BOOLEAN(pauses, false)},
    {EFFECTS(pulse)},
    {0},
};
#undef OWNER

#define OWNER weapon_rule
static const field weapon_fields[] = {
    {NUMBER(damage, 0, 0, PLENTY), .required = true},
    {TEXT(damage_kind)},
    {NUMBER(range, 30, 0.1, 1000)},
    {NUMBER(spread, 0, 0, 45)},
    {INTEGER(magazine, 1, 1, PLENTY)},
    {INTEGER(burst, 1, 1, 1000)},
    {NUMBER(interval, 0.1, 0, 60)},
    {REFERENCE(ammunition, RULE_ITEM)},
    {REFERENCE(pickup, RULE_THING)},
    {REFERENCE(pins, RULE_CONDITION)},
    {NUMBER(near_miss, 1.2, 0, 10)},
    {RECORD(noise, sound_fields)},
    {0},
};
#undef OWNER

#define OWNER animation_rule
static const field animation_fields[] = {
    {NUMBER(seconds, 0, 0, DAY), .required = true},
    {NUMBER(at, -1, 0, DAY)},
    {NUMBER(reach, 1.6, 0, 1000)},
    {REFERENCE(stance, RULE_STANCE)},
    {BOOLEAN(needs_target, false)},
    {AT(spends, FIELD_AMOUNTS)},
    {EFFECTS(effects)},
    {TEXT(tells), LIVE},
    {0},
};
#undef OWNER

#define OWNER struct thing_light
static const field light_fields[] = {
    {NUMBER(radius, 0, 0.1, 1000), .required = true},
    {NUMBER(brightness, 1, 0, 100)},
    {NUMBER(height, 2.5, 0, 100)},
    {0},
};
#undef OWNER

#define OWNER thing_rule
static const field thing_fields[] = {
    {TEXT(kind)},
    {AT(symbol, FIELD_SYMBOL), LIVE},
    {TEXT(tells), LIVE},
    {CHOICE(role, THING_PLACE, roles)},
    {CHOICE(terrain, NO_INDEX, terrains)},
    {TEXT(resists), LIVE},
    {CHOICE(facing, 0, compass_names)},
    {BOOLEAN(generated, false)},
    {NUMBER(radius, 0, 0.01, 1000)},
    {NUMBER(height, 0, 0, 100)},
    {NUMBER(stop_at, 0, 0, 1000), LIVE},
    {NUMBER(lasts, INFINITY, 0, INFINITY), LIVE},
    {NUMBER(every, 1, 0.01, DAY)},
    {RECORD(light, light_fields)},
    {REFERENCE(weapon, RULE_WEAPON)},
    {REFERENCE(bump, RULE_ANIMATION)},
    {LIST_OF(uses, an_animation, int)},
    {VALUES(props)},
    {AT(items, FIELD_AMOUNTS)},
    {EFFECTS(landing)},
    {EFFECTS(pulse)},
    {EFFECTS(ending)},
    {RECORD(stage, stage_fields)},
    {0},
};
#undef OWNER

#define OWNER body_rule
static const field body_fields[] = {
    {NUMBER(health, 100, 0.01, INFINITY)},
    {NUMBER(radius, 0.3, 0.05, 0.75), .needs_restart = true},
    {NUMBER(stride, 1.5, 0.1, INFINITY)},
    {NUMBER(corpse_lasts, INFINITY, 0, INFINITY)},
    {NUMBER(speed, 1, 0.01, 10)},
    {NUMBER(turn_rate, 360, 10, 10000)},
    {REFERENCE(stance, RULE_STANCE), .required = true},
    {REFERENCE(pace, RULE_PACE), .required = true},
    {REFERENCE(dead_stance, RULE_STANCE)},
    {BOOLEAN(opens_doors, true)},
    {REFERENCE(downed, RULE_CONDITION)},
    {NUMBER(downed_health, 50, 0.01, PLENTY)},
    {EFFECTS(dying)},
    {AT(on_hurt, FIELD_FUNCTION)},
    {0},
};
#undef OWNER

#define OWNER struct cast_fighting
static const field fighting_fields[] = {
    {CHOICE(when, FIGHT_WHEN_HURT, fight_modes)},
    {REFERENCE(attack, RULE_ANIMATION)},
    {REFERENCE(reload, RULE_ANIMATION)},
    {REFERENCE(melee, RULE_ANIMATION)},
    {NUMBER(range, 20, 0, 1000)},
    {NUMBER(pause, 0.5, 0, DAY)},
    {0},
};
#undef OWNER

#define OWNER struct cast_beacon
static const field beacon_fields[] = {
    {AT(memory, FIELD_MENTION), .required = true}, {NUMBER(every, 0.2, 0.01, DAY)}, {0}};
#undef OWNER

#define OWNER cast_rule
static const field cast_fields[] = {
    {AT(character, FIELD_MENTION)},
    {TEXT(kind)},
    {TEXT(team)},
    {AT(symbol, FIELD_SYMBOL), LIVE},
    {REFERENCE(body, RULE_BODY), .required = true},
    {REFERENCE(weapon, RULE_WEAPON)},
    {INTEGER(group, 0, 0, PLENTY)},
    {CHOICE(facing, NO_INDEX, compass_names)},
    {BOOLEAN(loaded, true)},
    {BOOLEAN(player, false)},
    {BOOLEAN(extra, false)},
    {AT(items, FIELD_AMOUNTS)},
    {LIST_OF(names, a_name, const char *)},
    {VALUES(facts)},
    {VALUES(vars)},
    {VALUES(tuning)},
    {VALUES(props)},
    {RECORD(stage, stage_fields)},
    {LIST_OF(steps, a_step, step), LIVE},
    {RECORD(fights, fighting_fields), LIVE},
    {RECORD(beacon, beacon_fields)},
    {0},
};
#undef OWNER

#define OWNER control_deed
static const field deed_fields[] = {
    {REFERENCE(animation, RULE_ANIMATION), TAKEN_BY(BIT(CONTROL_PLAY) | BIT(CONTROL_USE)),
     .required_by = BIT(CONTROL_PLAY)},
    {CHOICE(on, ON_AIM, control_objects), TAKEN_BY(BIT(CONTROL_PLAY))},
    {BOOLEAN(repeats, false), TAKEN_BY(BIT(CONTROL_PLAY))},
    {REFERENCE(pace, RULE_PACE), NEEDED_BY(BIT(CONTROL_PACE))},
    {BOOLEAN(toggles, false), TAKEN_BY(BIT(CONTROL_PACE))},
    {TEXT(what), NEEDED_BY(BIT(CONTROL_ORDER))},
    {TEXT(about), TAKEN_BY(BIT(CONTROL_ORDER))},
    {0},
};
#undef OWNER

#define OWNER control_rule
static const field control_fields[] = {
    {TEXT(label), LIVE, .required = true},
    {.key = "key", .type = FIELD_TEXT, .offset = offsetof(control_rule, key), LIVE},
    {AT(does, FIELD_SENTENCE), .choices = control_verbs, .fields = deed_fields, .required = true},
    {0},
};
#undef OWNER

#define OWNER struct scenario_director
static const field director_fields[] = {
    {AT(name, FIELD_MENTION), .required = true},
    {AT(from, FIELD_MENTION), .required = true},
    {AT(to, FIELD_MENTION), .required = true},
    {NUMBER(safe, 5, 1, 1000)},
    {NUMBER(breadth, 25, 0, 1000)},
    {0},
};
#undef OWNER

#define OWNER scenario
const field scenario_fields[] = {
    {TEXT(title), LIVE},
    {AT(level, FIELD_MENTION), .required = true},
    {AT(scripts, FIELD_MENTION)},
    {AT(difficulty, FIELD_MENTION)},
    {NUMBER(seconds, 60, 0, DAY), LIVE},
    {NUMBER(linger, 5, 0, INFINITY), LIVE},
    {NUMBER(cell_size, 1, 0.5, 10)},
    {NUMBER(ambient_light, 1, 0, 1)},
    {INTEGER(ticks_per_second, 50, 10, 250)},
    {REFERENCE(cover, RULE_THING)},
    {REFERENCE(rooms, RULE_THING)},
    {REFERENCE(chokepoints, RULE_THING)},
    {BOOLEAN(friendly_fire, false), LIVE},
    {RECORD(director, director_fields)},
    {BOOLEAN(turns, false)},
    {AT(markers, FIELD_MAP), .fields = &a_meaning, .size = sizeof(marker_rule)},
    {AT(layers, FIELD_MAP), .fields = &a_terrain, .size = sizeof(layer_rule)},
    {AT(functions, FIELD_MAP), .fields = &a_function, .size = sizeof(named_function)},
    {LIST_OF(ignore, a_name, const char *)},
    {.key = "controls",
     .type = FIELD_LIST,
     .offset = offsetof(scenario, offered),
     .fields = &a_control,
     .size = sizeof(int)},
    {0},
};
#undef OWNER

#define RULE(word, list, most)                                                                                         \
    {                                                                                                                  \
#word, offsetof(scenario, list), sizeof(word##_rule), word##_fields, most                                      \
    }
const rule_schema rule_schemas[RULE_KIND_COUNT] = {
    RULE(stance, stances, MAX_RULES), RULE(pace, paces, MAX_RULES),
    RULE(item, items, MAX_ITEMS),     RULE(condition, conditions, MAX_CONDITIONS),
    RULE(weapon, weapons, MAX_RULES), RULE(animation, animations, MAX_RULES),
    RULE(thing, things, MAX_RULES),   RULE(body, bodies, MAX_RULES),
    RULE(cast, cast, MAX_RULES),      RULE(control, controls, MAX_CONTROLS),
};
