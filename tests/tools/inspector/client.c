/* A browser's stand-in. */
#define _POSIX_C_SOURCE 200809L

#include "client.h"

#include "helpers/system.h"
#include "helpers/testing.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    MOST_POLLS = 20000
};

static char received[4 << 20];
poll_times client_polls;

static void poll_inspector(wits_inspector *inspector)
{
    double began = test_processor_seconds();
    wits_inspector_poll(inspector, 0);
    double spent = test_processor_seconds() - began;
    client_polls = (poll_times){client_polls.count + 1, client_polls.total + spent, fmax(client_polls.longest, spent)};
}

unsigned client_port(const wits_inspector *inspector)
{
    return (unsigned)strtoul(strrchr(wits_inspector_address(inspector), ':') + 1, NULL, 10);
}

const char *client_token(const wits_inspector *inspector)
{
    return strchr(wits_inspector_address(inspector), '#') + 1;
}

int client_connect(const wits_inspector *inspector)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons((uint16_t)client_port(inspector))};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int opened = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(opened, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(fcntl(opened, F_SETFL, O_NONBLOCK), 0);
    return opened;
}

reply client_read(wits_inspector *inspector, int socket)
{
    size_t length = 0;
    for (int polls = 0;; polls++) {
        assert_true(polls < MOST_POLLS && length < sizeof received - 1);
        ssize_t count = recv(socket, received + length, sizeof received - 1 - length, 0);
        if (count == 0 || (count < 0 && errno != EAGAIN))
            break;
        length += count > 0 ? (size_t)count : 0;
        if (count < 0)
            poll_inspector(inspector);
        poll(&(struct pollfd){socket, POLLIN, 0}, 1, polls > 4);
    }
    close(socket);
    received[length] = '\0';
    char *gap = strstr(received, "\r\n\r\n");
    if (!gap)
        return (reply){0, "", "", 0};
    gap[2] = '\0';
    return (reply){(int)strtol(received + strlen("HTTP/1.1"), NULL, 10), received, gap + 4,
                   length - (size_t)(gap + 4 - received)};
}

reply client_send(wits_inspector *inspector, const char *request)
{
    int socket = client_connect(inspector);
    for (size_t left = strlen(request); left > 0;) {
        ssize_t count = send(socket, request, left, MSG_NOSIGNAL);
        if (count < 0 && errno != EAGAIN)
            break;
        request += count > 0 ? count : 0;
        left -= count > 0 ? (size_t)count : 0;
        if (left > 0)
            poll_inspector(inspector);
    }
    return client_read(inspector, socket);
}

static reply ask(wits_inspector *inspector, bool is_post, const char *format, va_list arguments)
{
    char path[1024], request[2048];
    vsnprintf(path, sizeof path, format, arguments);
    snprintf(request, sizeof request,
             "%s %s HTTP/1.1\r\nHost: 127.0.0.1:%u\r\nWits-Token: %s\r\nConnection: close\r\n\r\n",
             is_post ? "POST" : "GET", path, client_port(inspector), is_post ? client_token(inspector) : "none");
    return client_send(inspector, request);
}

reply client_get(wits_inspector *inspector, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    reply answer = ask(inspector, false, format, arguments);
    va_end(arguments);
    return answer;
}

reply client_post(wits_inspector *inspector, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    reply answer = ask(inspector, true, format, arguments);
    va_end(arguments);
    return answer;
}

json_t *reply_json(reply answer)
{
    static json_t *latest;
    assert_int_equal(answer.status, 200);
    json_decref(latest);
    latest = json_loadb(answer.body, answer.length, 0, NULL);
    assert_non_null(latest);
    return latest;
}

static double number_of(reply frame, size_t index)
{
    double number;
    assert_true((index + 1) * sizeof number <= frame.length);
    memcpy(&number, frame.body + index * sizeof number, sizeof number);
    return number;
}

json_t *reply_moment(reply frame)
{
    size_t start = (size_t)(sizeof(double) * (2 + (size_t)number_of(frame, 0)) + (size_t)number_of(frame, 1));
    return reply_json((reply){frame.status, frame.head, frame.body + start, frame.length - start});
}

int reply_records(reply frame, int type, double *last, size_t most)
{
    int count = 0;
    for (size_t at = 2; at < 2 + (size_t)number_of(frame, 0); at += 2 + (size_t)number_of(frame, at + 1)) {
        if (number_of(frame, at) != type)
            continue;
        count++;
        for (size_t i = 0; i < most; i++)
            last[i] = number_of(frame, at + 2 + i);
    }
    return count;
}
