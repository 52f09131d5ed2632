/* The `wits` tool. Everything else in this folder is a library, which the tests call with streams of their own. */
#include "cli/commands.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <fcntl.h>
#include <io.h>

static bool is_ascii(const wchar_t *text)
{
    while (*text && *text < 0x80)
        text++;
    return !*text;
}

/* The program's manifest makes UTF-8 the code page of its arguments and paths, where Windows is new enough. */
static bool can_read_arguments(void)
{
    const wchar_t *line = GetCommandLineW();
    const wchar_t *after_program = wcschr(line + 1, line[0] == L'"' ? L'"' : L' ');
    return GetACP() == CP_UTF8 || !after_program || is_ascii(after_program);
}

int main(int argc, char **argv)
{
    if (!can_read_arguments()) {
        fputs("wits: an argument that is not ASCII needs Windows 10 version 1903 or later\n", stderr);
        return EXIT_FAULT;
    }
    /* A pipe or a file gets the same bytes as on any other system. */
    if (!_isatty(_fileno(stdout)))
        _setmode(_fileno(stdout), _O_BINARY);
    if (!_isatty(_fileno(stdin)))
        _setmode(_fileno(stdin), _O_BINARY);
    UINT console_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    exit_status status = commands_dispatch(argc - 1, (const char *const *)argv + 1, stdout, stderr);
    SetConsoleOutputCP(console_page);
    return (int)status;
}

#else

int main(int argc, char **argv)
{
    return (int)commands_dispatch(argc - 1, (const char *const *)argv + 1, stdout, stderr);
}

#endif
