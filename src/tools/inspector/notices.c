/* Notices of reloads and script errors. */
#include "inspector/notices.h"

#include "common/json.h"

#include <wits/wits.h>

#include <stdlib.h>
#include <string.h>

enum {
    MAX_FAULTS = 20,
    MAX_QUOTED = 400 /* bytes of a line */
};

static json_t *quote_line(const char *source, long line)
{
    for (; source && line > 1; line--)
        source = (source = strchr(source, '\n')) ? source + 1 : NULL;
    if (!source)
        return json_null();
    size_t length = strcspn(source, "\r\n");
    return json_from_bytes(source, length < MAX_QUOTED ? length : MAX_QUOTED);
}

/* The colon that ends the file in "file:line: cause", or NULL. A file's name may have colons of its own. */
static const char *find_location(const char *message, const char *end)
{
    for (const char *colon = message; (colon = memchr(colon, ':', (size_t)(end - colon))); colon++) {
        size_t digits = strspn(colon + 1, "0123456789");
        if (digits > 0 && digits < 10 && colon[1 + digits] == ':')
            return colon;
    }
    return NULL;
}

/* The scripts of a refused reload were never loaded, so their text is taken from the event. */
static json_t *describe_fault(wits_runtime *runtime, const wits_event *event, const char *message, const char *end)
{
    const char *colon = find_location(message, end);
    char *file = colon ? calloc((size_t)(colon - message) + 1, 1) : NULL;
    if (!file)
        return json_pack("{so}", "message", json_from_bytes(message, (size_t)(end - message)));
    memcpy(file, message, (size_t)(colon - message));
    char *cause;
    long line = strtol(colon + 1, &cause, 10);
    cause += 1 + (cause[1] == ' ');
    const wits_table *read = wits_to_table(wits_table_get(event->values, "sources"));
    const char *source = wits_to_string(wits_table_get(read, file), wits_script_text(runtime, file));
    json_t *fault = json_pack("{so so si so}", "message", json_from_bytes(cause, (size_t)(end - cause)), "file",
                              json_from_text(file), "line", (int)line, "source", quote_line(source, line));
    if (event->type == WITS_EVENT_ERROR)
        json_object_set_new(fault, "traceback", json_from_value(wits_table_get(event->values, "traceback")));
    free(file);
    return fault;
}

json_t *notice_from_event(wits_runtime *runtime, const wits_event *event)
{
    if (event->type == WITS_EVENT_RELOAD && event->ok)
        return json_pack("{sf ss so}", "time", event->time, "type", "reload", "changes",
                         json_with_labels(runtime, WITS_NONE, wits_nested(event->values)));
    json_t *faults = json_array();
    const char *line = event->message ? event->message : "";
    for (int i = 0; *line && i < MAX_FAULTS; i++) {
        /* A refused reload has one fault per line. A script error is one fault, of any number of lines. */
        const char *end = line + (event->type == WITS_EVENT_RELOAD ? strcspn(line, "\n") : strlen(line));
        json_array_append_new(faults, describe_fault(runtime, event, line, end));
        line = end + strspn(end, "\n");
    }
    return json_pack("{sf ss so}", "time", event->time, "type", event->type == WITS_EVENT_RELOAD ? "refused" : "error",
                     "faults", faults);
}

static void add_abilities(json_t *abilities, const char *kind, const wits_table *list)
{
    for (size_t i = 0; i < wits_table_count(list); i++) {
        const char *name = wits_to_string(wits_table_get(wits_to_table(wits_table_value(list, i)), "name"), "");
        json_t *ability = json_pack("{ss so}", "kind", kind, "name", json_from_text(name));
        json_t *key = json_sprintf("%s %s", kind, name);
        json_object_set_new(abilities, json_string_value(key), ability);
        json_decref(key);
    }
}

json_t *notice_list_abilities(wits_runtime *runtime)
{
    wits_table *scripts = wits_describe_scripts(runtime);
    const wits_table *characters = wits_to_table(wits_table_get(scripts, "characters"));
    json_t *all = json_object();
    for (size_t i = 0; i < wits_table_count(characters); i++) {
        const wits_table *character = wits_to_table(wits_table_value(characters, i));
        json_t *abilities = json_object();
        add_abilities(abilities, "goal", wits_to_table(wits_table_get(character, "goals")));
        add_abilities(abilities, "action", wits_to_table(wits_table_get(character, "actions")));
        json_object_set_new(all, wits_to_string(wits_table_get(character, "name"), ""), abilities);
    }
    wits_table_release(scripts);
    return all;
}

json_t *notice_compare_abilities(json_t *these, json_t *those)
{
    json_t *found = json_array();
    const char *character, *key;
    json_t *abilities, *ability;
    json_object_foreach (these, character, abilities) {
        json_t *others = json_object_get(those, character);
        json_object_foreach (abilities, key, ability)
            if (others && !json_object_get(others, key))
                json_array_append(found, ability);
    }
    return found;
}
