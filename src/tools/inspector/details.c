/* What the panels ask for: the runtime's own explanations, of the moment that is shown. */
#include "inspector/state.h"

#include "common/json.h"

#include <string.h>

/* Checks the id first, so that a stale one does not overwrite the game's wits_last_error. */
static wits_id find_object(wits_inspector *self, exchange *request, const char *key)
{
    wits_id id = exchange_id(request, key);
    if (wits_exists(shown_runtime(self), id))
        return id;
    exchange_refuse(request, HTTP_NOT_FOUND, "nothing has that id at this moment");
    return WITS_NONE;
}

void answer_agent(wits_inspector *self, exchange *request)
{
    wits_runtime *runtime = shown_runtime(self);
    wits_id id = find_object(self, request, "id");
    if (!id)
        return;
    json_t *json = json_from_answer(runtime, id, wits_describe(runtime, id));
    if (*exchange_text(request, "history") && json_object_get(json, "character"))
        json_object_set_new(json, "history", json_from_answer(runtime, id, wits_history(runtime, id)));
    exchange_answer(request, json);
}

static const wits_table *item_of(const wits_table *table, const char *list, size_t index)
{
    return wits_to_table(wits_table_find(wits_to_table(wits_table_get(table, list)), wits_integer((int64_t)index + 1)));
}

/* Gives each candidate of the queries its `x` and `y` on the page, or leaves the candidates out. */
static void place_candidates(const wits_inspector *self, const wits_table *answer, json_t *json, bool are_wanted)
{
    size_t i, j;
    json_t *report, *candidate;
    json_array_foreach (json_object_get(json, "queries"), i, report) {
        if (!are_wanted)
            json_object_set_new(report, "candidates", json_array());
        json_array_foreach (json_object_get(report, "candidates"), j, candidate) {
            wits_vec3 at =
                wits_table_get(item_of(item_of(answer, "queries", i), "candidates", j), "position").as.vector;
            json_object_set_new(candidate, "x", json_real(at.x));
            json_object_set_new(candidate, "y", json_real(projection_down(&self->view, at)));
        }
    }
}

/* One action per request, so that the planner's searches are spread over the game's frames. */
void answer_why_not(wits_inspector *self, exchange *request)
{
    wits_runtime *runtime = shown_runtime(self);
    wits_id id = find_object(self, request, "id");
    wits_table *answer = id ? wits_why_not(runtime, id, exchange_text(request, "action")) : NULL;
    if (answer) {
        json_t *json = json_with_labels(runtime, id, wits_nested(answer));
        place_candidates(self, answer, json, *exchange_text(request, "candidates") != '\0');
        wits_table_release(answer);
        exchange_answer(request, json);
    } else if (id) {
        exchange_refuse(request, HTTP_NOT_FOUND, wits_last_error(runtime));
    }
}

/* Without a subject it is the agent's hearing that is explained. */
void answer_senses(wits_inspector *self, exchange *request)
{
    wits_runtime *runtime = shown_runtime(self);
    wits_id id = find_object(self, request, "id");
    bool is_sight = *exchange_text(request, "subject") != '\0';
    wits_id subject = id && is_sight ? find_object(self, request, "subject") : WITS_NONE;
    if (!id || (is_sight && !subject))
        return;
    wits_table *answer = (is_sight ? wits_explain_sight : wits_explain_hearing)(runtime, id, subject);
    if (answer)
        exchange_answer(request, json_from_answer(runtime, id, answer));
    else
        exchange_refuse(request, HTTP_NOT_FOUND, wits_last_error(runtime));
}

void answer_scripts(wits_inspector *self, exchange *request)
{
    wits_runtime *runtime = shown_runtime(self);
    exchange_answer(request, json_from_answer(runtime, WITS_NONE, wits_describe_scripts(runtime)));
}

/* The name is looked up among the loaded scripts, and never reaches the file system. */
void answer_source(wits_inspector *self, exchange *request)
{
    const char *source = wits_script_text(shown_runtime(self), exchange_text(request, "file"));
    if (source)
        wits_text_add_bytes(&request->body, source, strlen(source));
    else
        exchange_refuse(request, HTTP_NOT_FOUND, "no script of that name is loaded");
}

void answer_world(wits_inspector *self, exchange *request)
{
    wits_runtime *runtime = shown_runtime(self);
    json_t *director = json_from_answer(runtime, WITS_NONE, wits_describe_director(runtime));
    json_t *errors = json_from_answer(runtime, WITS_NONE, wits_errors(runtime));
    json_t *warnings = json_from_answer(runtime, WITS_NONE, wits_warnings(runtime));
    exchange_answer(request, json_pack("{so so so ss?}", "director", director, "errors", errors, "warnings", warnings,
                                       "language", wits_language(runtime)));
}

void answer_notices(wits_inspector *self, exchange *request)
{
    exchange_answer(request, self->log.notices ? json_incref(self->log.notices) : json_array());
}

void answer_offer(wits_inspector *self, exchange *request)
{
    wits_table *offer = self->runtime && self->config.describe ? wits_table_create(self->runtime) : NULL;
    if (offer)
        self->config.describe(self->config.user, offer);
    exchange_answer(request, json_from_answer(self->runtime, WITS_NONE, offer));
}
