/* The inspector's guards, tried on a server that each test starts for itself. */
#define _POSIX_C_SOURCE 200809L

#include "client.h"
#include "helpers/game.h"
#include "inspector/packet.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

static test_game *game;
static wits_inspector *inspector;
static int inputs, last_input;

static const char *count_input(void *user, const wits_input *input)
{
    (void)user;
    inputs++;
    last_input = (int)input->type;
    return NULL;
}

static int start(void **state)
{
    (void)state;
    wits_inspector_config config = wits_default_inspector_config();
    config.input = count_input;
    inputs = 0;
    game = game_start("wits.character 'idler' {} -- a secret of the script's", NULL);
    inspector = wits_inspector_open(game->ai, NULL, &config, NULL);
    return inspector ? 0 : -1;
}

static int stop(void **state)
{
    (void)state;
    wits_inspector_close(inspector);
    game_end(game);
    return 0;
}

/* `headers` is a format that is given the port twice. */
static int status_of(const char *line, const char *headers, const char *token)
{
    char filled[512], request[1024];
    snprintf(filled, sizeof filled, headers, client_port(inspector), client_port(inspector));
    snprintf(request, sizeof request, "%s HTTP/1.1\r\n%s%s%s%sConnection: close\r\n\r\n", line, filled,
             token ? "Wits-Token: " : "", token ? token : "", token ? "\r\n" : "");
    return client_send(inspector, request).status;
}

#define HOST "Host: 127.0.0.1:%u\r\n"

static bool is_running(void)
{
    return wits_inspector_poll(inspector, 0.01) == 0.01;
}

/* The listening socket is among this process's own. */
TEST(it_listens_on_loopback_alone)
{
    int found = 0;
    for (int descriptor = 0; descriptor < 256; descriptor++) {
        struct sockaddr_in address = {0};
        socklen_t size = sizeof address;
        if (getsockname(descriptor, (struct sockaddr *)&address, &size) != 0 ||
            ntohs(address.sin_port) != client_port(inspector))
            continue;
        assert_int_equal(address.sin_family, AF_INET);
        assert_int_equal(ntohl(address.sin_addr.s_addr), INADDR_LOOPBACK);
        found++;
    }
    assert_int_equal(found, 1);
}

TEST(another_host_or_origin_is_refused_even_with_the_token)
{
    static const char *const foreign[] = {
        "Host: example.test:%u\r\n",
        "Host: 127.0.0.1.example.test:%u\r\n",
        "Host: localhost:%u.example.test\r\n",
        "Host: 127.0.0.1\r\n",
        HOST "Origin: http://example.test:%u\r\n",
        HOST "Origin: http://127.0.0.1:%u0\r\n",
        HOST "Origin: https://127.0.0.1:%u\r\n",
        HOST "Origin: null\r\n",
        HOST "Sec-Fetch-Site: cross-site\r\n",
        HOST "Sec-Fetch-Site: same-site\r\n",
    };
    for (size_t i = 0; i < sizeof foreign / sizeof *foreign; i++) {
        assert_int_equal(status_of("GET /frame", foreign[i], NULL), 403);
        assert_int_equal(status_of("POST /pace?paused=1", foreign[i], client_token(inspector)), 403);
    }
    assert_in_range(status_of("GET /frame", "", NULL), 400, 403);
    assert_true(is_running());
    assert_int_equal(status_of("GET /", HOST "Sec-Fetch-Site: cross-site\r\n", NULL), 200);
    assert_int_equal(status_of("GET /frame", "Host: localhost:%u\r\nOrigin: http://localhost:%u\r\n", NULL), 200);
}

TEST(nothing_changes_without_this_run_s_token)
{
    static const char *const paths[] = {"/pace?paused=1",    "/step",    "/seek?time=0", "/present", "/costs",
                                        "/input?type=press", "/language"};
    wits_inspector *other = wits_inspector_open(game->ai, NULL, NULL, NULL);
    char nearly[64], longer[64], line[64];
    assert_int_equal(strlen(client_token(inspector)), 32);
    snprintf(nearly, sizeof nearly, "%.31sx", client_token(inspector));
    snprintf(longer, sizeof longer, "%s0", client_token(inspector));
    const char *const tokens[] = {NULL, "0", nearly, longer, client_token(other)};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        snprintf(line, sizeof line, "POST %s", paths[i]);
        for (size_t k = 0; k < sizeof tokens / sizeof *tokens; k++)
            assert_int_equal(status_of(line, HOST, tokens[k]), 403);
        assert_int_equal(client_get(inspector, "%s", paths[i]).status, 405);
    }
    assert_int_equal(status_of("PUT /pace?paused=1", HOST, client_token(inspector)), 405);
    assert_true(is_running() && inputs == 0);
    assert_null(strstr(client_get(inspector, "/").body, client_token(inspector)));
    assert_int_equal(client_post(inspector, "/pace?paused=1").status, 200);
    assert_false(is_running());
    wits_inspector_close(other);
}

TEST(it_serves_its_page_and_loaded_scripts_and_no_other_file)
{
    folder_write(&game->folder, "notes.txt", "private");
    folder_write(&game->folder, "late.lua", "-- not loaded yet");
    assert_contains(client_get(inspector, "/source?file=%s", folder_path(&game->folder, "main.lua")).body, "a secret");
    assert_contains(client_get(inspector, "/source?file=%s", folder_path(&game->folder, "main.lua")).head,
                    "text/plain");
    assert_int_equal(client_get(inspector, "/source?file=%s", folder_path(&game->folder, "notes.txt")).status, 404);
    assert_int_equal(client_get(inspector, "/source?file=%s", folder_path(&game->folder, "late.lua")).status, 404);
    assert_int_equal(client_get(inspector, "%s", folder_path(&game->folder, "notes.txt")).status, 404);
    assert_int_equal(client_get(inspector, "/..%s", folder_path(&game->folder, "notes.txt")).status, 404);
    assert_int_equal(client_get(inspector, "/README.md").status, 404);
    assert_int_equal(client_get(inspector, "/source").status, 404);
    reply page = client_get(inspector, "/");
    assert_contains(page.body, "<canvas");
    assert_contains(page.head, "Content-Security-Policy: default-src 'none'; script-src 'self';");
    assert_contains(page.head, "frame-ancestors 'none'");
    assert_contains(page.head, "nosniff");
    assert_null(strstr(page.head, "unsafe"));
    assert_null(strstr(page.head, "Access-Control"));
}

TEST(a_large_request_is_refused)
{
    size_t size = 200000;
    char *request = malloc(size + 256);
    assert_non_null(request);
    snprintf(request, size + 256, "GET /frame?cells=%0*d HTTP/1.1\r\n" HOST "\r\n", (int)size, 0,
             client_port(inspector));
    int status = client_send(inspector, request).status;
    assert_true(status == 414 || status == 0);
    snprintf(request, size + 256, "GET /frame HTTP/1.1\r\n" HOST "Padding: %0*d\r\n\r\n", client_port(inspector),
             (int)size, 0);
    status = client_send(inspector, request).status;
    assert_true(status == 431 || status == 0);
    free(request);
    assert_int_equal(status_of("POST /step", HOST "Content-Length: 1000000000\r\n", client_token(inspector)), 413);
    assert_int_equal(status_of("POST /step", HOST "Transfer-Encoding: chunked\r\n", client_token(inspector)), 413);
    assert_true(is_running());
    assert_int_equal(client_get(inspector, "/frame").status, 200);
}

TEST(an_argument_that_makes_no_sense_is_named_and_changes_nothing)
{
    static const char *const bad[][2] = {
        {"/pace?paused=1&speed=0", "speed"}, {"/pace?speed=nan", "speed"},
        {"/pace?speed=1e999", "speed"},      {"/pace?paused=yes", "paused"},
        {"/seek?time=-1", "time"},           {"/input?type=dance", "type"},
        {"/input?type=drag&x=1e10", "x"},    {"/input?type=drag&object=-1", "object"},
    };
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        reply answer = client_post(inspector, "%s", bad[i][0]);
        assert_int_equal(answer.status, 400);
        assert_contains(answer.body, bad[i][1]);
    }
    assert_true(is_running() && inputs == 0);
    assert_int_equal(client_get(inspector, "/frame?selected=1e300").status, 400);
    assert_int_equal(client_get(inspector, "/frame?selected=77&cells=see&next=9e15").status, 200);
    assert_int_equal(client_get(inspector, "/agent?id=77").status, 404);
    assert_int_equal(
        client_get(inspector, "/why-not?id=%llu&action=%%ff", (unsigned long long)game_agent(game, "A", "idler"))
            .status,
        404);
}

/* A poll that waited for any of these would never return, since nothing else serves them. */
TEST(stalled_and_vanished_browsers_hold_up_neither_the_game_nor_another_page)
{
    char request[256];
    snprintf(request, sizeof request, "GET /frame HTTP/1.1\r\n" HOST "\r\n", client_port(inspector));
    for (int i = 0; i < 1000; i++)
        game_agent(game, "one of many", "idler");
    int silent = client_connect(inspector), halfway = client_connect(inspector), deaf = client_connect(inspector);
    assert_true(send(halfway, request, 12, 0) == 12);
    for (int i = 0; i < 100; i++) {
        int vanishing = client_connect(inspector);
        assert_true(send(deaf, request, strlen(request), 0) > 0 && send(vanishing, request, strlen(request), 0) > 0);
        close(vanishing);
        assert_true(is_running() && is_running() && is_running());
    }
    assert_int_equal(client_get(inspector, "/frame").status, 200);
    close(silent);
    close(halfway);
    close(deaf);
}

TEST(requests_that_do_not_fit_in_a_poll_are_answered_by_the_next)
{
    char request[256];
    int sockets[24];
    snprintf(request, sizeof request, "GET /frame HTTP/1.1\r\n" HOST "Connection: close\r\n\r\n",
             client_port(inspector));
    for (int i = 0; i < 2000; i++)
        game_agent(game, "one of many", "idler");
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 24; i++) {
            sockets[i] = client_connect(inspector);
            assert_true(send(sockets[i], request, strlen(request), 0) > 0);
        }
        for (int i = 0; i < (round == 0 ? 24 : 1); i++)
            assert_int_equal(client_read(inspector, sockets[i]).status, 200);
    }
    /* The inspector is closed with the rest of the second round still waiting. */
    for (int i = 1; i < 24; i++)
        close(sockets[i]);
}

static void draw_a_flood(void *user, const wits_drawer *drawer)
{
    wits_pen pen = wits_default_pen();
    pen.layer = WITS_LAYER_SOUND;
    for (int i = 0; i < 1000000; i++)
        drawer->circle(drawer->user, &pen, wits_vec(0, 0, 0), 1);
    pen.layer = WITS_LAYER_SPEECH;
    drawer->text(drawer->user, &pen, wits_vec(0, 0, 0), user);
}

TEST(a_layer_with_too_many_shapes_is_cut_short_and_the_others_are_not)
{
    wits_inspector_config config = wits_default_inspector_config();
    config.draw = draw_a_flood;
    config.user = "still here";
    wits_inspector *flooded = wits_inspector_open(game->ai, NULL, &config, NULL);
    reply frame = client_get(flooded, "/frame");
    assert_int_equal(reply_records(frame, RECORD_CIRCLE, NULL, 0), 3000);
    assert_int_equal(reply_records(frame, RECORD_TEXT, NULL, 0), 1);
    assert_true(json_is_true(json_object_get(reply_moment(frame), "clipped")));
    wits_inspector_close(flooded);
}

TEST(a_game_that_was_paused_goes_on_once_its_page_falls_silent)
{
    client_post(inspector, "/pace?paused=1&speed=0.5");
    for (int i = 0; i < 200; i++) {
        assert_near(wits_inspector_poll(inspector, i == 7 ? 600 : 0.1), 0, 0);
        if (i % 30 == 0)
            client_post(inspector, "/pace");
    }
    for (int i = 0; i < 60; i++) {
        wits_inspector_poll(inspector, 0.1);
        client_get(inspector, "/frame");
    }
    assert_true(is_running());
    assert_int_equal(inputs, 1);
    assert_int_equal(last_input, WITS_INPUT_LET_GO);
}

TEST(a_bad_config_or_a_taken_port_is_an_error_and_no_inspector_is_harmless)
{
    wits_error error;
    wits_inspector_config config = wits_default_inspector_config();
    config.port = client_port(inspector);
    assert_null(wits_inspector_open(game->ai, NULL, &config, &error));
    assert_contains(error.message, "is the port in use?");
    config.step_seconds = NAN;
    assert_null(wits_inspector_open(game->ai, NULL, &config, &error));
    assert_contains(error.message, "step_seconds");
    assert_null(wits_inspector_open(game->ai, NULL, &(wits_inspector_config){0}, NULL));
    assert_null(wits_inspector_open(NULL, NULL, NULL, &error));
    assert_null(wits_inspector_open_recording(folder_path(&game->folder, "main.lua"), NULL, &error));
    assert_contains(error.message, "main.lua");
    assert_near(wits_inspector_poll(NULL, 0.25), 0.25, 0);
    wits_inspector_note(NULL, NULL);
    wits_inspector_close(NULL);
}

#define GUARD_TEST(name) cmocka_unit_test_setup_teardown(name, start, stop)

int main(void)
{
    const struct CMUnitTest tests[] = {
        GUARD_TEST(it_listens_on_loopback_alone),
        GUARD_TEST(another_host_or_origin_is_refused_even_with_the_token),
        GUARD_TEST(nothing_changes_without_this_run_s_token),
        GUARD_TEST(it_serves_its_page_and_loaded_scripts_and_no_other_file),
        GUARD_TEST(a_large_request_is_refused),
        GUARD_TEST(an_argument_that_makes_no_sense_is_named_and_changes_nothing),
        GUARD_TEST(stalled_and_vanished_browsers_hold_up_neither_the_game_nor_another_page),
        GUARD_TEST(requests_that_do_not_fit_in_a_poll_are_answered_by_the_next),
        GUARD_TEST(a_layer_with_too_many_shapes_is_cut_short_and_the_others_are_not),
        GUARD_TEST(a_game_that_was_paused_goes_on_once_its_page_falls_silent),
        GUARD_TEST(a_bad_config_or_a_taken_port_is_an_error_and_no_inspector_is_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
