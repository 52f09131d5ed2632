/* The names that a scenario gives the scripts. */
#include "playground/names.h"

#include <string.h>

typedef enum name_use {
    USE_STIMULUS, /* the kind of a noise, damage or a change */
    USE_SIGNAL,
    USE_PLACE,
    USE_ENTITY,
    USE_PROP
} name_use;

typedef struct name_visitor {
    void (*visit)(void *user, name_use use, const char *name, const char *where);
    void *user;
} name_visitor;

static void visit(name_visitor visitor, name_use use, const char *name, mention owner)
{
    if (name)
        visitor.visit(visitor.user, use, name, owner.where);
}

static void visit_effects(name_visitor visitor, effects list, mention owner)
{
    for (int i = 0; i < list.count; i++) {
        visit(visitor, USE_STIMULUS, list.items[i].kind, owner);
        visit(visitor, USE_STIMULUS, list.items[i].change, owner);
        visit(visitor, USE_SIGNAL, list.items[i].verb == EFFECT_SIGNAL ? list.items[i].name : NULL, owner);
    }
}

static void visit_props(name_visitor visitor, named_values props)
{
    for (int i = 0; i < props.count; i++)
        visit(visitor, USE_PROP, props.items[i].key.text, props.items[i].key);
}

static void visit_thing(name_visitor visitor, const thing_rule *rule)
{
    if (rule->role != THING_HIDDEN)
        visit(visitor, rule->role == THING_PLACE ? USE_PLACE : USE_ENTITY, rule->kind ? rule->kind : rule->name.text,
              rule->name);
    visit_props(visitor, rule->props);
    visit_effects(visitor, rule->landing, rule->name);
    visit_effects(visitor, rule->pulse, rule->name);
    visit_effects(visitor, rule->ending, rule->name);
}

static void visit_all(const game *play, name_visitor visitor)
{
    const scenario *rules = play->rules;
    for (int i = 0; i < rules->paces.count; i++)
        visit(visitor, USE_STIMULUS, rules->paces.items[i].noise.kind, rules->paces.items[i].name);
    for (int i = 0; i < rules->items.count; i++)
        visit(visitor, USE_PROP, rules->items.items[i].name.text, rules->items.items[i].name);
    for (int i = 0; i < rules->conditions.count; i++) {
        const condition_rule *rule = &rules->conditions.items[i];
        visit(visitor, USE_PROP, rule->name.text, rule->name);
        visit_effects(visitor, rule->pulse, rule->name);
    }
    for (int i = 0; i < rules->weapons.count; i++) {
        const weapon_rule *rule = &rules->weapons.items[i];
        visit(visitor, USE_STIMULUS, rule->noise.kind, rule->name);
        visit(visitor, USE_STIMULUS, rule->damage_kind, rule->name);
    }
    for (int i = 0; i < rules->animations.count; i++)
        visit_effects(visitor, rules->animations.items[i].effects, rules->animations.items[i].name);
    for (int i = 0; i < rules->things.count; i++)
        visit_thing(visitor, &rules->things.items[i]);
    for (int i = 0; i < rules->bodies.count; i++)
        visit_effects(visitor, rules->bodies.items[i].dying, rules->bodies.items[i].name);
    for (int i = 0; i < rules->cast.count; i++) {
        visit(visitor, USE_ENTITY, rules->cast.items[i].kind, rules->cast.items[i].name);
        visit_props(visitor, rules->cast.items[i].props);
    }
    for (int i = 0; i < play->mark_count; i++)
        visit_props(visitor, play->marks[i].props);
    for (int i = 0; i < play->fitting_count; i++)
        visit_props(visitor, play->fittings[i].props);
    visit(visitor, USE_SIGNAL, "died", (mention){0});
}

static void find_name(void *user, name_use use, const char *name, const char *where)
{
    mention *sought = user;
    (void)use;
    if (!sought->where && strcmp(name, sought->text) == 0)
        sought->where = where;
}

const char *names_where(const game *play, const char *name)
{
    mention sought = {name, NULL};
    visit_all(play, (name_visitor){find_name, &sought});
    return sought.where;
}

typedef struct giver {
    wits_runtime *ai;
    wits_id agent, holder; /* of signals, and of props */
} giver;

/* A call that is refused only leaves its name unchecked. */
static void give_name(void *user, name_use use, const char *name, const char *where)
{
    const giver *game_side = user;
    wits_noise_def noise = wits_default_noise_def();
    wits_object_def object = wits_default_object_def();
    noise.kind = object.kind = name;
    (void)where;
    if (use == USE_STIMULUS) {
        wits_noise(game_side->ai, &noise);
    } else if (use == USE_SIGNAL) {
        wits_signal(game_side->ai, game_side->agent, name, NULL);
    } else if (use == USE_PLACE) {
        wits_add_place(game_side->ai, &object);
    } else if (use == USE_ENTITY) {
        wits_add_entity(game_side->ai, &object);
    } else {
        wits_set_prop(game_side->ai, game_side->holder, name, wits_boolean(true));
        wits_set_prop(game_side->ai, game_side->holder, name, wits_nil());
    }
}

void names_give_all(game *play)
{
    wits_object_def holder = wits_default_object_def();
    giver game_side = {play->ai, WITS_NONE, wits_add_entity(play->ai, &holder)};
    for (int i = 0; i < play->body_count; i++)
        if (play->bodies[i].is_agent)
            game_side.agent = play->bodies[i].id;
    visit_all(play, (name_visitor){give_name, &game_side});
}
