/* Every path that the inspector answers. */
#include "inspector/state.h"

#include "support/array.h"
#include "support/embedded.h"

#include <stdio.h>
#include <string.h>

extern const embedded_file page_files[];

static const struct route {
    const char *path;
    bool changes; /* so it is a POST, and has come with the token */
    void (*answer)(wits_inspector *self, exchange *request);
} routes[] = {
    {"/frame", false, answer_frame},      {"/level", false, answer_level},     {"/agent", false, answer_agent},
    {"/why-not", false, answer_why_not},  {"/scripts", false, answer_scripts}, {"/source", false, answer_source},
    {"/world", false, answer_world},      {"/notices", false, answer_notices}, {"/offer", false, answer_offer},
    {"/costs", true, answer_costs},       {"/pace", true, answer_pace},        {"/step", true, answer_step},
    {"/seek", true, answer_seek},         {"/present", true, answer_present},  {"/input", true, answer_input},
    {"/language", true, answer_language}, {"/prints", false, answer_prints},   {"/trace", false, answer_trace},
    {"/senses", false, answer_senses},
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
    else if (route->changes != request->is_post)
        exchange_refuse(request, HTTP_BAD_METHOD, route->changes ? "this takes a POST" : "this takes a GET");
    else
        route->answer(self, request);
    if (request->bad_argument) {
        char why[64];
        snprintf(why, sizeof why, "%s makes no sense", request->bad_argument);
        exchange_refuse(request, HTTP_BAD_REQUEST, why);
    }
}
