/* The designer's hands in the playground. A control is named by a word and, where there are several, a number. A
 * Place tool has its definition's name instead, so that it means the same after a restart. */
#include "cli/play/controls.h"

#include "cli/play/session.h"
#include "playground/player.h"

#include <stdlib.h>
#include <string.h>

enum {
    WORDS_SIZE = 256
};

typedef struct control {
    const char *group, *word;
    int number;
    const char *label, *key, *obstacle;
    bool is_on, is_order;
} control;

static wits_value optional(const char *string)
{
    return string ? wits_string(string) : wits_nil();
}

static void add_control(const game *play, wits_table *list, control offered)
{
    char name[WORDS_SIZE];
    wits_format(name, sizeof name, offered.number == NO_INDEX ? "%s" : "%s %d", offered.word, offered.number);
    wits_table *row = wits_table_create(play->ai);
    if (!row)
        return;
    wits_table_set(row, "name", wits_string(name));
    wits_table_set(row, "group", wits_string(offered.group));
    wits_table_set(row, "label", optional(offered.label));
    wits_table_set(row, "key", optional(offered.key));
    wits_table_set(row, "obstacle", optional(offered.obstacle));
    wits_table_set(row, "on", wits_boolean(offered.is_on));
    wits_table_set(row, "order", wits_boolean(offered.is_order));
    wits_table_put(list, wits_integer((int64_t)wits_table_count(list) + 1), wits_nested(row));
    wits_table_release(row);
}

static void add_player_controls(const game *play, wits_table *list)
{
    for (int i = 0; i < player_control_count(play); i++) {
        const control_rule *rule = player_control(play, i);
        if (player_is_offered(play, i))
            add_control(play, list,
                        (control){"player", "control", i, rule->label ? rule->label : rule->name.text, rule->key,
                                  player_obstacle(play, i), player_is_on(play, i), rule->does.verb == CONTROL_ORDER});
    }
}

static const char *name_tool(const placeable *tool, char *name)
{
    wits_format(name, WORDS_SIZE, "place %s %s", tool->kind == RULE_CAST ? "cast" : "thing", tool->name);
    return name;
}

static bool find_tool(const game *play, const char *name, placeable *found)
{
    char own[WORDS_SIZE];
    for (int i = 0; arrange_placeable(play, i, found); i++)
        if (strcmp(name_tool(found, own), name) == 0)
            return true;
    return false;
}

static void add_controls(const game *play, wits_table *list)
{
    char label[WORDS_SIZE];
    int free_body = player_default_body(play);
    if (play->player.body != NO_INDEX) {
        add_control(play, list, (control){.group = "game", .word = "leave", .label = "Stop playing", .is_on = true});
    } else if (free_body != NO_INDEX) {
        wits_format(label, sizeof label, "Play as %s", play->bodies[free_body].name);
        add_control(play, list, (control){.group = "game", .word = "take", .label = label});
    }
    add_control(play, list, (control){.group = "game", .word = "restart", .label = "Restart"});
    add_player_controls(play, list);
    placeable each;
    for (int i = 0; arrange_placeable(play, i, &each); i++)
        add_control(
            play, list,
            (control){.group = "tool", .word = name_tool(&each, label), .number = NO_INDEX, .label = each.label});
    add_control(play, list, (control){.group = "tool", .word = "remove", .label = "Remove what is clicked"});
}

static void add_reading(char *words, const char *name, int amount)
{
    size_t used = strlen(words);
    wits_format(words + used, WORDS_SIZE - used, "%s%s %d", used ? " \xC2\xB7 " : "", name, amount);
}

static void describe_player(const game *play, wits_table *offer)
{
    const body *someone = &play->bodies[play->player.body];
    char words[WORDS_SIZE] = "";
    if (!isinf(someone->health))
        add_reading(words, "health", (int)ceil(fmax(someone->health, 0)));
    if (someone->weapon != NO_INDEX)
        add_reading(words, play->rules->weapons.items[someone->weapon].name.text, someone->rounds);
    for (int i = 0; i < play->rules->items.count; i++)
        if (someone->items[i] > 0)
            add_reading(words, play->rules->items.items[i].name.text, someone->items[i]);
    if (play->rules->director.name.text)
        add_reading(words, "metres from the finish", (int)ceil(point_distance(someone->position, play->route.finish)));
    wits_table_set(offer, "player", wits_reference(someone->id));
    wits_table_set(offer, "status", wits_string(someone->life == BODY_ALIVE ? words : "dead"));
    if (someone->life == BODY_ALIVE && body_is_down(play, someone))
        wits_table_set(offer, "alert", wits_string("Down, until a teammate helps"));
    wits_table *teammates = wits_table_create(play->ai);
    for (int i = 0; teammates && i < play->body_count; i++)
        if (player_is_teammate(play, i))
            wits_table_put(teammates, wits_integer((int64_t)wits_table_count(teammates) + 1),
                           wits_reference(play->bodies[i].id));
    wits_table_set(offer, "teammates", wits_nested(teammates));
    wits_table_release(teammates);
}

static void describe_news(const session *sitting, wits_table *offer)
{
    wits_table *news = *sitting->news.text ? wits_table_create(sitting->play->ai) : NULL;
    if (!news)
        return;
    wits_table_set(news, "text", wits_string(sitting->news.text));
    wits_table_set(news, "time", wits_number(sitting->news.time));
    wits_table_set(news, "id", wits_integer(sitting->news.number));
    wits_table_set(offer, "news", wits_nested(news));
    wits_table_release(news);
}

void hands_describe(void *user, wits_table *offer)
{
    const game *play = ((const session *)user)->play;
    wits_table *list = wits_table_create(play->ai);
    if (list)
        add_controls(play, list);
    if (play->player.body != NO_INDEX)
        describe_player(play, offer);
    wits_table_set(offer, "controls", wits_nested(list));
    wits_table_set(offer, "complaint", optional(play->news.kind == NEWS_BROKEN ? play->news.text : NULL));
    describe_news(user, offer);
    wits_table_set(offer, "drags", wits_boolean(true));
    wits_table_set(offer, "rewinds", wits_boolean(true));
    wits_table_release(list);
}

/* The number in a control's name if it starts with `word`, or else NO_INDEX. */
static int number_after(const char *name, const char *word)
{
    size_t length = strlen(word);
    if (strncmp(name, word, length) != 0 || name[length] != ' ')
        return NO_INDEX;
    long number = strtol(name + length, NULL, 10);
    return number >= 0 && number <= 2 * MAX_RULES ? (int)number : NO_INDEX;
}

/* An order goes only to the selected agent, if that agent can accept it. */
static const char *press_control(game *play, int number, const wits_input *input)
{
    const control_rule *rule = player_control(play, number);
    int chosen = game_body_of(play, input->selected);
    player_aim(play, point_under(input->pointer));
    if (rule && rule->does.verb == CONTROL_ORDER && chosen != NO_INDEX && !player_order(play, number, chosen))
        return NULL;
    return player_press(play, number);
}

static const char *remove_object(game *play, wits_id id)
{
    int who = game_body_of(play, id);
    return who != NO_INDEX ? arrange_remove_body(play, who) : arrange_remove_thing(play, game_thing_of(play, id));
}

static const char *press(session *sitting, const wits_input *input)
{
    game *play = sitting->play;
    const char *name = input->control;
    placeable chosen;
    if (number_after(name, "control") != NO_INDEX)
        return press_control(play, number_after(name, "control"), input);
    if (find_tool(play, name, &chosen))
        return arrange_place(play, chosen.kind, chosen.rule, point_under(input->pointer), NULL);
    if (number_after(name, "remove") == 0)
        return remove_object(play, input->object);
    if (number_after(name, "take") == 0)
        return player_take(play, player_default_body(play));
    if (number_after(name, "restart") == 0)
        return session_start(sitting) && session_record(sitting) ? NULL : sitting->fault.message;
    if (number_after(name, "leave") != 0)
        return "there is no such control";
    player_hand_back(play);
    return NULL;
}

static void let_go(game *play)
{
    player_move(play, (point){0, 0});
    for (int i = 0; i < player_control_count(play); i++)
        player_release(play, i);
}

static const char *drag(game *play, wits_id id, point to)
{
    int who = game_body_of(play, id);
    return who != NO_INDEX ? arrange_move_body(play, who, to) : arrange_move_thing(play, game_thing_of(play, id), to);
}

static const char *turn(game *play, wits_id id, point toward)
{
    int who = game_body_of(play, id);
    if (who == NO_INDEX)
        return "only a body can be turned";
    return arrange_turn_body(play, who, point_offset(play->bodies[who].position, toward));
}

const char *hands_take_input(void *user, const wits_input *input)
{
    session *sitting = user;
    game *play = sitting->play;
    point pointer = point_under(input->pointer);
    switch (input->type) {
    case WITS_INPUT_PRESS:
        return press(sitting, input);
    case WITS_INPUT_RELEASE:
        player_release(play, number_after(input->control, "control"));
        return NULL;
    case WITS_INPUT_STEER:
        return player_move(play, point_under(input->direction));
    case WITS_INPUT_AIM:
        return player_aim(play, pointer);
    case WITS_INPUT_DRAG:
        return drag(play, input->object, pointer);
    case WITS_INPUT_TURN:
        return turn(play, input->object, pointer);
    case WITS_INPUT_REWIND:
        if (!session_rewind(sitting, input->time))
            return sitting->fault.message;
        break;
    case WITS_INPUT_LET_GO:
        break;
    }
    /* What was held at a moment that has been gone back to is held no longer either. */
    let_go(play);
    return NULL;
}
