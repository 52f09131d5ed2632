/* A browser's stand-in: it talks to one inspector's own port on loopback, and polls that inspector while it waits. */
#ifndef WITS_TESTS_CLIENT_H
#define WITS_TESTS_CLIENT_H

#include <wits/inspector.h>

#include <jansson.h>

/* Lasts until the next request. */
typedef struct reply {
    int status; /* 0 when the server hung up without a word */
    const char *head, *body;
    size_t length;
} reply;

/* The processor time of the polls that are made while it waits, which is the game's side of a request. */
typedef struct poll_times {
    int count;
    double total, longest; /* seconds */
} poll_times;
extern poll_times client_polls;

unsigned client_port(const wits_inspector *inspector);
const char *client_token(const wits_inspector *inspector);

/* A connected socket that does not block. */
int client_connect(const wits_inspector *inspector);
/* Sends a request as it is written, and reads until the server hangs up. No time passes in these polls. */
reply client_send(wits_inspector *inspector, const char *request);
/* Reads the answer on a socket, and closes it. */
reply client_read(wits_inspector *inspector, int socket);

/* Well-formed requests, the second with the token. */
reply client_get(wits_inspector *inspector, const char *format, ...);
reply client_post(wits_inspector *inspector, const char *format, ...);

/* The JSON of an answer, or of a frame. Each lasts until the next call of either. */
json_t *reply_json(reply answer);
json_t *reply_moment(reply frame);
/* The numbers of a frame's records of one type: the count, and the last one's. */
int reply_records(reply frame, int type, double *last, size_t most);

#endif
