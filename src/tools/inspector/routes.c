/* Every path that the inspector answers. */
#include "inspector/state.h"

#include "support/array.h"
#include "support/embedded.h"

#include <stdio.h>
#include <string.h>

extern const embedded_file page_files[];

enum {
    CHANGES = 1,     /* so it is a POST, and has come with the token */
    NEEDS_MOMENT = 2 /* it depends on the moment that is shown, so it waits for a seek to arrive */
};

static const struct route {
    const char *path;
    unsigned traits;
    void (*answer)(wits_inspector *self, exchange *request);
} routes[] = {
    {"/frame", 0, answer_frame},
    {"/level", NEEDS_MOMENT, answer_level},
    {"/agent", NEEDS_MOMENT, answer_agent},
    {"/why-not", NEEDS_MOMENT, answer_why_not},
    {"/senses", NEEDS_MOMENT, answer_senses},
    {"/scripts", NEEDS_MOMENT, answer_scripts},
    {"/source", NEEDS_MOMENT, answer_source},
    {"/world", NEEDS_MOMENT, answer_world},
    {"/trace", NEEDS_MOMENT, answer_trace},
    {"/notices", 0, answer_notices},
    {"/offer", 0, answer_offer},
    {"/prints", 0, answer_prints},
    {"/costs", CHANGES, answer_costs},
    {"/pace", CHANGES, answer_pace},
    {"/step", CHANGES | NEEDS_MOMENT, answer_step},
    {"/seek", CHANGES, answer_seek},
    {"/present", CHANGES, answer_present},
    {"/input", CHANGES, answer_input},
    {"/language", CHANGES, answer_language},
};

static const char *type_of(const char *path)
{
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strstr(path, types[i][0]))
            return types[i][1];
    return NULL;
}

static void answer_file(exchange *request)
{
    const char *path = strcmp(request->path, "/") == 0 ? "/index.html" : request->path;
    const embedded_file *file = page_files;
    while (file->name && (path[0] != '/' || strcmp(file->name, path + 1) != 0))
        file++;
    if (!file->name || request->is_post) {
        exchange_refuse(request, HTTP_NOT_FOUND, "there is no such page");
        return;
    }
    request->type = type_of(file->name);
    wits_text_add_bytes(&request->body, file->text, file->length);
}

void routes_answer(void *user, exchange *request)
{
    wits_inspector *self = user;
    const struct route *end = routes + COUNT_OF(routes);
    const struct route *route = routes;
    while (route < end && strcmp(route->path, request->path) != 0)
        route++;
    if (request->is_post) {
        self->pace.page_in_control = true;
        self->pace.page_silence = 0;
    }
    if (route == end)
        answer_file(request);
    else if (((route->traits & CHANGES) != 0) != request->is_post)
        exchange_refuse(request, HTTP_BAD_METHOD, request->is_post ? "this takes a GET" : "this takes a POST");
    else if ((route->traits & NEEDS_MOMENT) && self->earlier.is_seeking)
        request->waits = true;
    else
        route->answer(self, request);
    if (request->bad_argument) {
        char why[64];
        snprintf(why, sizeof why, "%s makes no sense", request->bad_argument);
        exchange_refuse(request, HTTP_BAD_REQUEST, why);
    }
}
