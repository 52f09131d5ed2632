/* The terminal, on POSIX. On Windows there is none, so `--live` tells the story in real time. */
#define _POSIX_C_SOURCE 200809L
#define _DARWIN_C_SOURCE

#include "cli/system/terminal.h"

#include "support/array.h"
#include "support/clock.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32

#include <io.h>

bool is_terminal(FILE *stream)
{
    return _isatty(_fileno(stream));
}

terminal *terminal_open(FILE *out)
{
    (void)out;
    return NULL;
}

void terminal_close(terminal *console)
{
    (void)console;
}

void terminal_size(const terminal *console, int *columns, int *rows)
{
    (void)console;
    *columns = *rows = 0;
}

int terminal_key(terminal *console, double seconds)
{
    (void)console;
    wits_clock_sleep(seconds);
    return KEY_NONE;
}

#else

#include <signal.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

/* These are blocked and polled for, which needs no handler and so no global. The last is Ctrl-Z. */
static const int watched_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP};

struct terminal {
    FILE *out;
    struct termios settings; /* as they were */
    sigset_t mask;           /* as it was */
};

bool is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

static void take_over(terminal *console)
{
    sigset_t watched;
    sigemptyset(&watched);
    for (size_t i = 0; i < COUNT_OF(watched_signals); i++)
        sigaddset(&watched, watched_signals[i]);
    sigprocmask(SIG_BLOCK, &watched, &console->mask);
    struct termios raw = console->settings;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    fputs("\033[?1049h\033[?25l\033[?7l", console->out); /* the other screen, with no cursor and no wrapping */
}

static void give_back(const terminal *console)
{
    fputs("\033[0m\033[?7h\033[?25h\033[?1049l", console->out);
    fflush(console->out);
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &console->settings);
    sigprocmask(SIG_SETMASK, &console->mask, NULL);
}

terminal *terminal_open(FILE *out)
{
    const char *type = getenv("TERM");
    struct termios settings;
    if (!is_terminal(out) || (type && strcmp(type, "dumb") == 0) || tcgetattr(STDIN_FILENO, &settings) != 0)
        return NULL;
    terminal *console = malloc(sizeof *console);
    if (console) {
        *console = (terminal){.out = out, .settings = settings};
        take_over(console);
    }
    return console;
}

void terminal_close(terminal *console)
{
    if (console)
        give_back(console);
    free(console);
}

void terminal_size(const terminal *console, int *columns, int *rows)
{
    struct winsize size = {0};
    bool is_known = ioctl(fileno(console->out), TIOCGWINSZ, &size) == 0 && size.ws_col && size.ws_row;
    *columns = is_known ? size.ws_col : 80;
    *rows = is_known ? size.ws_row : 24;
}

/* Ctrl-C is taken as a key, so that the summary follows. The other signals stay pending, and end the process when the
 * terminal has been given back. */
static int pending_key(terminal *console)
{
    sigset_t pending;
    sigpending(&pending);
    if (sigismember(&pending, SIGTSTP)) {
        give_back(console);
        take_over(console);
        return KEY_RESUMED;
    }
    if (sigismember(&pending, SIGINT)) {
        int taken = 0;
        sigemptyset(&pending);
        sigaddset(&pending, SIGINT);
        sigwait(&pending, &taken);
        return KEY_INTERRUPT;
    }
    for (size_t i = 0; i < COUNT_OF(watched_signals); i++)
        if (sigismember(&pending, watched_signals[i]))
            return KEY_INTERRUPT;
    return KEY_NONE;
}

int terminal_key(terminal *console, double seconds)
{
    long long wait = seconds > 0 ? (long long)(seconds * 1e9) : 0;
    struct timespec span = {.tv_sec = (time_t)(wait / 1000000000), .tv_nsec = (long)(wait % 1000000000)};
    fd_set input;
    FD_ZERO(&input);
    FD_SET(STDIN_FILENO, &input);
    if (pselect(STDIN_FILENO + 1, &input, NULL, NULL, &span, NULL) <= 0)
        return pending_key(console);
    unsigned char key = 0;
    return read(STDIN_FILENO, &key, 1) == 1 ? key : KEY_INTERRUPT;
}

#endif
