/* Opening a browser, and catching Ctrl-C. */
#define _POSIX_C_SOURCE 200809L

#include "cli/play/desktop.h"

#include <signal.h>
#include <stdlib.h>

#ifdef _WIN32

#include <windows.h>

#include <shellapi.h>

void desktop_open(const char *address)
{
    ShellExecuteA(NULL, "open", address, NULL, NULL, SW_SHOWNORMAL);
}

#else

#include <fcntl.h>
#include <spawn.h>

extern char **environ;

/* The browser gets a process group of its own, so that Ctrl-C leaves it open, and none of the terminal. */
void desktop_open(const char *address)
{
#ifdef __APPLE__
    char opener[] = "open";
#else
    char opener[] = "xdg-open";
    if (!getenv("DISPLAY") && !getenv("WAYLAND_DISPLAY"))
        return;
#endif
    char *const words[] = {opener, (char *)address, NULL};
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    if (posix_spawn_file_actions_init(&files) != 0)
        return;
    for (int stream = 0; stream < 3; stream++)
        posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
    if (posix_spawnattr_init(&attributes) == 0) {
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
        posix_spawnp(NULL, opener, &files, &attributes, words, environ);
        posix_spawnattr_destroy(&attributes);
    }
    posix_spawn_file_actions_destroy(&files);
}

#endif

static volatile sig_atomic_t wants_end;

static void note_end(int number)
{
    (void)number;
    wants_end = 1;
}

void desktop_catch_end(void)
{
    wants_end = 0;
    signal(SIGINT, note_end);
    signal(SIGTERM, note_end);
#ifdef SIGHUP
    /* nohup has the hangup ignored, and it stays so. */
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN)
        signal(SIGHUP, note_end);
#endif
}

bool desktop_wants_end(void)
{
    return wants_end != 0;
}
