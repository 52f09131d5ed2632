/* The HTTP server, and all its security checks. */
#include "inspector/server.h"

#include "inspector/entropy.h"
#include "support/array.h"
#include "support/clock.h"

#include <microhttpd.h>

#ifndef _WIN32
#include <arpa/inet.h>
#include <netinet/in.h>
#endif

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_CONNECTIONS = 32,
    MAX_REQUEST_BYTES = 32 * 1024, /* of a request line and its headers, which is all that a request may have */
    IDLE_SECONDS = 15,
    TOKEN_BYTES = 16,
    POLL_NANOSECONDS = 2000000
};

#define MAX_ID 9007199254740991.0

struct server {
    struct MHD_Daemon *daemon;
    server_handler handler;
    void *user;
    unsigned port;
    char token[2 * TOKEN_BYTES + 1];
    char address[96];
    uint64_t deadline; /* of this poll; 0 until it has answered something */
    struct MHD_Connection *put_off[MAX_CONNECTIONS];
    int put_off_count;
};

/* ---- Exchanges ---- */

const char *exchange_text(const exchange *request, const char *name)
{
    const char *value = MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
    return value ? value : "";
}

/* Read as JSON, because strtod follows the game's locale. */
double exchange_number(exchange *request, const char *name, double low, double high, double otherwise)
{
    const char *written = exchange_text(request, name);
    if (!*written)
        return otherwise;
    json_t *json = json_loads(written, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    double number = json_number_value(json);
    bool is_sound = json_is_number(json) && number >= low && number <= high;
    json_decref(json);
    if (!is_sound && !request->bad_argument)
        request->bad_argument = name;
    return is_sound ? number : otherwise;
}

wits_id exchange_id(exchange *request, const char *name)
{
    return (wits_id)exchange_number(request, name, 0, MAX_ID, 0);
}

void exchange_answer(exchange *request, json_t *json)
{
    char *written = json ? json_dumps(json, JSON_COMPACT | JSON_ENCODE_ANY) : NULL;
    json_malloc_t allocate;
    json_free_t release;
    json_get_alloc_funcs(&allocate, &release);
    request->type = "application/json";
    request->body.failed |= !written;
    if (written) {
        wits_text_add_bytes(&request->body, written, strlen(written));
        release(written);
    }
    json_decref(json);
}

void exchange_refuse(exchange *request, unsigned status, const char *why)
{
    request->status = status;
    request->type = NULL;
    wits_text_clear(&request->body);
    wits_text_add_bytes(&request->body, why, strlen(why));
}

static enum MHD_Result send_answer(exchange *request)
{
    static const char *const headers[][2] = {
        {"Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
                                    "connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; "
                                    "frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types pulse"},
        {"X-Content-Type-Options", "nosniff"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"Cross-Origin-Opener-Policy", "same-origin"},
        {"Referrer-Policy", "no-referrer"},
        {"Cache-Control", "no-store"},
    };
    if (request->body.failed)
        exchange_refuse(request, HTTP_FAILED, "out of memory");
    struct MHD_Response *response =
        MHD_create_response_from_buffer_with_free_callback(request->body.length, request->body.characters, free);
    if (!response) {
        wits_text_dispose(&request->body);
        return MHD_NO;
    }
    bool is_whole =
        MHD_add_response_header(response, "Content-Type", request->type ? request->type : "text/plain; charset=utf-8");
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        is_whole &= MHD_add_response_header(response, headers[i][0], headers[i][1]) == MHD_YES;
    enum MHD_Result result = is_whole ? MHD_queue_response(request->connection, request->status, response) : MHD_NO;
    MHD_destroy_response(response);
    return result;
}

/* ---- Security checks ---- */

static const char *header_of(const exchange *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

/* Guards against DNS rebinding: any other host name may be an attacker's that resolves to this address. */
static bool names_this_server(const server *self, const char *scheme, const char *given)
{
    char by_number[40], by_name[40];
    snprintf(by_number, sizeof by_number, "%s127.0.0.1:%u", scheme, self->port);
    snprintf(by_name, sizeof by_name, "%slocalhost:%u", scheme, self->port);
    return given && (strcmp(given, by_number) == 0 || strcmp(given, by_name) == 0);
}

/* Guards against cross-site requests. A browser sends no Origin for an image or a script, but does say which site
 * asked. A link from elsewhere may open the page itself. */
static bool is_cross_site(const server *self, const exchange *request)
{
    const char *origin = header_of(request, "Origin");
    const char *site = header_of(request, "Sec-Fetch-Site");
    if (origin && !names_this_server(self, "http://", origin))
        return true;
    return site && strcmp(site, "same-origin") != 0 && strcmp(site, "none") != 0 && strcmp(request->path, "/") != 0;
}

/* Compares in constant time. */
static bool has_token(const server *self, const exchange *request)
{
    const char *given = header_of(request, "Wits-Token");
    if (!given || strlen(given) != 2 * TOKEN_BYTES)
        return false;
    int difference = 0;
    for (int i = 0; i < 2 * TOKEN_BYTES; i++)
        difference |= given[i] ^ self->token[i];
    return difference == 0;
}

static bool has_body(const exchange *request)
{
    const char *length = header_of(request, "Content-Length");
    return header_of(request, "Transfer-Encoding") || (length && strcmp(length, "0") != 0);
}

static bool admit(const server *self, exchange *request, const char *method)
{
    if (!names_this_server(self, "", header_of(request, "Host")))
        exchange_refuse(request, HTTP_FORBIDDEN, "the Host is not this inspector's");
    else if (is_cross_site(self, request))
        exchange_refuse(request, HTTP_FORBIDDEN, "the request comes from another site");
    else if (!request->is_post && strcmp(method, "GET") != 0)
        exchange_refuse(request, HTTP_BAD_METHOD, "only GET and POST are taken");
    else if (has_body(request))
        exchange_refuse(request, HTTP_TOO_LARGE, "a request has no body");
    else if (request->is_post && !has_token(self, request))
        exchange_refuse(request, HTTP_FORBIDDEN, "this needs the token in the address that the game gave");
    return request->status == HTTP_OK;
}

/* ---- Serving ---- */

/* Called once when the headers have arrived, where a refusal also closes the connection, and again when the whole
 * request has. `*admitted` is then the server, or the connection once its handler has begun. */
static enum MHD_Result take_request(void *user, struct MHD_Connection *connection, const char *path, const char *method,
                                    const char *version, const char *upload, size_t *upload_length, void **admitted)
{
    server *self = user;
    exchange request = {.path = path,
                        .is_post = strcmp(method, "POST") == 0,
                        .connection = connection,
                        .is_begun = *admitted == connection,
                        .status = HTTP_OK};
    (void)version;
    (void)upload;
    if (*upload_length > 0)
        return MHD_NO;
    if (!*admitted) {
        *admitted = self;
        return admit(self, &request, method) ? MHD_YES : send_answer(&request);
    }
    uint64_t now = wits_clock_nanoseconds();
    request.waits = self->deadline && now > self->deadline;
    if (!request.waits) {
        self->deadline = self->deadline ? self->deadline : now + POLL_NANOSECONDS;
        self->handler(self->user, &request);
    }
    if (!request.waits)
        return send_answer(&request);
    if (self->put_off_count == MAX_CONNECTIONS)
        return MHD_NO;
    *admitted = request.is_begun ? (void *)connection : self;
    self->put_off[self->put_off_count++] = connection;
    MHD_suspend_connection(connection);
    return MHD_YES;
}

static void take_up_again(server *self)
{
    for (int i = 0; i < self->put_off_count; i++)
        MHD_resume_connection(self->put_off[i]);
    self->put_off_count = 0;
}

/* One run accepts or reads, and the next writes, so two answer within the frame. */
void server_poll(server *self)
{
    self->deadline = 0;
    take_up_again(self);
    MHD_run(self->daemon);
    if (self->deadline)
        MHD_run(self->daemon);
}

static server *fail_to_start(server *self, wits_error *error, wits_status status, const char *why)
{
    error->status = status;
    snprintf(error->message, sizeof error->message, "%s", why);
    server_stop(self);
    return NULL;
}

server *server_start(uint32_t port, server_handler handler, void *user, wits_error *error)
{
    unsigned char secret[TOKEN_BYTES];
    server *self = calloc(1, sizeof *self);
    if (!self)
        return fail_to_start(self, error, WITS_OUT_OF_MEMORY, "out of memory");
    if (!entropy_read(secret, sizeof secret))
        return fail_to_start(self, error, WITS_FILE_ERROR, "the system's random source cannot be read");
    for (size_t i = 0; i < sizeof secret; i++)
        snprintf(self->token + 2 * i, 3, "%02x", secret[i]);
    self->handler = handler;
    self->user = user;

    struct sockaddr_in loopback = {.sin_family = AF_INET, .sin_port = htons((uint16_t)port)};
    loopback.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    self->daemon = MHD_start_daemon(
        MHD_USE_AUTO | MHD_ALLOW_SUSPEND_RESUME, (uint16_t)port, NULL, NULL, take_request, self, MHD_OPTION_SOCK_ADDR,
        &loopback, MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_CONNECTIONS, MHD_OPTION_CONNECTION_MEMORY_LIMIT,
        (size_t)MAX_REQUEST_BYTES, MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    const union MHD_DaemonInfo *bound =
        self->daemon ? MHD_get_daemon_info(self->daemon, MHD_DAEMON_INFO_BIND_PORT) : NULL;
    if (!bound) {
        char why[96];
        snprintf(why, sizeof why, "127.0.0.1:%u cannot be listened on: is the port in use?", (unsigned)port);
        return fail_to_start(self, error, WITS_FILE_ERROR, why);
    }
    self->port = bound->port;
    snprintf(self->address, sizeof self->address, "http://127.0.0.1:%u/#%s", self->port, self->token);
    return self;
}

void server_stop(server *self)
{
    if (self && self->daemon) {
        take_up_again(self);
        MHD_stop_daemon(self->daemon);
    }
    free(self);
}

const char *server_address(const server *self)
{
    return self->address;
}
