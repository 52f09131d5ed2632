/* The HTTP server, and every guard. It listens on loopback only, and runs only inside server_poll.
 *
 * A request is a path and its query. A GET reads; a POST may change things, and gets no further without the token. */
#ifndef WITS_INSPECTOR_SERVER_H
#define WITS_INSPECTOR_SERVER_H

#include "support/text.h"

#include <wits/types.h>

#include <jansson.h>

enum {
    HTTP_OK = 200,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_BAD_METHOD = 405,
    HTTP_CONFLICT = 409,
    HTTP_TOO_LARGE = 413,
    HTTP_FAILED = 500
};

typedef struct server server;

typedef struct exchange {
    const char *path;
    bool is_post;
    struct MHD_Connection *connection;
    const char *bad_argument; /* the name of the first that made no sense */
    bool waits;    /* set by a handler that cannot answer yet, which gets the request again in the next poll */
    bool is_begun; /* the handler's own note, which is kept until then */
    /* The answer, which is empty and OK until it is set: */
    unsigned status;
    const char *type;
    text body;
} exchange;

typedef void (*server_handler)(void *user, exchange *request);

/* NULL on failure, with the cause in `error`. */
server *server_start(uint32_t port, server_handler handler, void *user, wits_error *error);
void server_stop(server *self);
const char *server_address(const server *self);
/* Answers what is waiting, for about two milliseconds at most, and leaves the rest for the next call. */
void server_poll(server *self);

/* Never NULL: "" when the argument is left out. */
const char *exchange_text(const exchange *request, const char *name);
/* `otherwise` when it is left out; also when it is no number in the range, which sets `bad_argument`. */
double exchange_number(exchange *request, const char *name, double low, double high, double otherwise);
wits_id exchange_id(exchange *request, const char *name);

/* Releases `json`; NULL means that memory ran out. */
void exchange_answer(exchange *request, json_t *json);
void exchange_refuse(exchange *request, unsigned status, const char *why);

#endif
