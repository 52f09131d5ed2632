/* `wits plan`: the agent and its surroundings, and parsing facts from the command line. */
#include "cli/planning/plan_scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const wits_table *find_named(const wits_table *list, const char *name)
{
    for (size_t i = 0; i < wits_table_count(list); i++) {
        const wits_table *row = wits_to_table(wits_table_value(list, i));
        if (strcmp(wits_to_string(wits_table_get(row, "name"), ""), name) == 0)
            return row;
    }
    return NULL;
}

/* "X,Y" or "X,Y,Z". */
static bool read_point(const char *text, wits_vec3 *point)
{
    double coordinates[3] = {0};
    for (int axis = 0; axis < 3; axis++) {
        char *end;
        coordinates[axis] = strtod(text, &end);
        if (end == text || !isfinite(coordinates[axis]) || (*end != ',' && *end != '\0'))
            return false;
        if (*end == '\0') {
            *point = wits_vec(coordinates[0], coordinates[1], coordinates[2]);
            return axis > 0;
        }
        text = end + 1;
    }
    return false;
}

static wits_value value_of_name(const planning_scene *scene, const char *name)
{
    wits_vec3 point = {0};
    for (size_t i = 0; i < scene->place_count; i++)
        if (strcmp(scene->places[i].name, name) == 0)
            return wits_reference(scene->places[i].id);
    if (read_point(name, &point))
        return wits_vector(point);
    return strcmp(name, "none") == 0 ? wits_nil() : wits_string(name);
}

wits_value plan_value_of_name(const planning_scene *scene, const char *fact, const char *name)
{
    const char *type = wits_to_string(wits_table_get(find_named(scene->facts, fact), "type"), "");
    return strcmp(type, "reference") == 0 || strcmp(type, "location") == 0 ? value_of_name(scene, name)
                                                                           : wits_string(name);
}

/* True, false or a number; nil for anything else. */
static wits_value read_literal(const char *text)
{
    char *end;
    double number = strtod(text, &end);
    if (end != text && *end == '\0' && isfinite(number))
        return number == floor(number) && fabs(number) < 1e15 ? wits_integer((int64_t)number) : wits_number(number);
    return strcmp(text, "true") == 0 || strcmp(text, "false") == 0 ? wits_boolean(text[0] == 't') : wits_nil();
}

/* "NAME", "NAME=VALUE", "NAME>=VALUE" or "NAME<=VALUE". */
typedef struct clause {
    char name[256];
    wits_comparison comparison;
    const char *value;
} clause;

static bool read_clause(const char *text, clause *read)
{
    size_t length = strcspn(text, "<>=");
    const char *sign = text + length;
    while (length > 0 && text[length - 1] == ' ')
        length--;
    read->comparison = *sign == '>' ? WITS_AT_LEAST : WITS_EQUAL;
    if (*sign == '<')
        read->comparison = WITS_AT_MOST;
    sign += read->comparison != WITS_EQUAL;
    read->value = *sign == '=' ? sign + 1 + strspn(sign + 1, " ") : "true";
    wits_format(read->name, sizeof read->name, "%.*s", (int)length, text);
    return length > 0 && length < sizeof read->name && (*sign == '=' || (!*sign && read->comparison == WITS_EQUAL));
}

static exit_status refuse_option(const planning_scene *scene, const char *name, const char *text)
{
    char context[512];
    wits_format(context, sizeof context, "--%s %s", name, text);
    return report_refusal(scene->call, scene->runtime, context);
}

exit_status plan_read_facts(const planning_scene *scene, const char *name, wits_problem *problem)
{
    bool wanted = strcmp(name, "wants") == 0;
    const char *text;
    for (size_t i = 0; (text = option_text_at(scene->call, name, i)); i++) {
        clause read;
        if (!read_clause(text, &read) || (!wanted && read.comparison != WITS_EQUAL))
            return report_usage(scene->call, "--%s takes FACT=VALUE%s, not \"%s\"", name,
                                wanted ? ", FACT>=N or FACT<=N" : "", text);
        wits_value value = read_literal(read.value);
        if (value.type == WITS_NIL)
            value = plan_value_of_name(scene, read.name, read.value);
        if ((wanted ? wits_problem_want(problem, read.name, read.comparison, value)
                    : wits_problem_assume(problem, read.name, value)) != WITS_OK)
            return refuse_option(scene, name, text);
    }
    return EXIT_OK;
}

static exit_status add_place(planning_scene *scene, const char *text)
{
    wits_object_def def = wits_default_object_def();
    struct named_place *place = &scene->places[scene->place_count];
    char kind[sizeof place->name];
    size_t name_length = strcspn(text, ":@");
    size_t before_point = strcspn(text, "@");
    if (scene->place_count == MOST_NAMED_PLACES)
        return report_usage(scene->call, "--place can be given at most %d times", MOST_NAMED_PLACES);
    if (name_length == 0 || before_point >= sizeof kind || !text[before_point] ||
        !read_point(text + before_point + 1, &def.position))
        return report_usage(scene->call, "--place takes KIND@X,Y or NAME:KIND@X,Y, not \"%s\"", text);
    size_t kind_start = name_length < before_point ? name_length + 1 : 0;
    wits_format(place->name, sizeof place->name, "%.*s", (int)name_length, text);
    wits_format(kind, sizeof kind, "%.*s", (int)(before_point - kind_start), text + kind_start);
    def.name = place->name;
    def.kind = kind;
    scene->place_count++;
    place->id = wits_add_place(scene->runtime, &def);
    return place->id ? EXIT_OK : refuse_option(scene, "place", text);
}

/* The agent is told about the enemy, so it knows the position without looking. */
static exit_status add_enemy(const planning_scene *scene, const char *text)
{
    wits_object_def def = wits_default_object_def();
    def.name = def.team = "enemy";
    if (!read_point(text, &def.position))
        return report_usage(scene->call, "--enemy takes X,Y, not \"%s\"", text);
    wits_memory_def contact = wits_default_memory_def();
    contact.type = "contact";
    contact.position = def.position;
    contact.about = wits_add_entity(scene->runtime, &def);
    bool known = contact.about && wits_remember(scene->runtime, scene->agent, &contact, NULL) == WITS_OK;
    return known ? EXIT_OK : refuse_option(scene, "enemy", text);
}

static exit_status set_var(const planning_scene *scene, const char *text)
{
    clause read;
    if (!read_clause(text, &read) || read.comparison != WITS_EQUAL)
        return report_usage(scene->call, "--var takes NAME=VALUE, not \"%s\"", text);
    wits_value value = read_literal(read.value);
    if (value.type == WITS_NIL)
        value = value_of_name(scene, read.value);
    return wits_set_var(scene->runtime, scene->agent, read.name, value) == WITS_OK ? EXIT_OK
                                                                                   : refuse_option(scene, "var", text);
}

exit_status plan_set_scene(planning_scene *scene, const wits_table *scripts)
{
    const invocation *call = scene->call;
    wits_object_def def = wits_default_object_def();
    def.name = def.character = option_text(call, "character", NULL);
    def.team = "own";
    if (!(scene->agent = wits_add_agent(scene->runtime, &def)))
        return report_refusal(call, scene->runtime, call->operand);
    scene->character = find_named(wits_to_table(wits_table_get(scripts, "characters")), def.character);
    scene->facts = wits_to_table(wits_table_get(scripts, "facts"));
    scene->budget = (uint32_t)option_integer(call, "budget", 0);
    exit_status status = option_given(call, "enemy") ? add_enemy(scene, option_text(call, "enemy", "")) : EXIT_OK;
    const char *text;
    for (size_t i = 0; status == EXIT_OK && (text = option_text_at(call, "place", i)); i++)
        status = add_place(scene, text);
    for (size_t i = 0; status == EXIT_OK && (text = option_text_at(call, "var", i)); i++)
        status = set_var(scene, text);
    return status;
}
