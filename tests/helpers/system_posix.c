/* What tests need of the system, on POSIX. */
#define _XOPEN_SOURCE 700
#include "helpers/system.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

bool test_make_scratch_folder(char *path, size_t size)
{
    const char *parent = getenv("TMPDIR");
    snprintf(path, size, "%s/wits-test-XXXXXX", parent ? parent : "/tmp");
    return mkdtemp(path) != NULL;
}

bool test_make_folder(const char *path)
{
    return mkdir(path, 0700) == 0;
}

static int delete_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

bool test_delete_tree(const char *path)
{
    return nftw(path, delete_entry, 16, FTW_DEPTH | FTW_PHYS) == 0;
}

FILE *test_create_file(const char *path)
{
    return fopen(path, "wb");
}

bool test_move(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool test_link(const char *target, const char *path, bool is_symbolic)
{
    return (is_symbolic ? symlink(target, path) : link(target, path)) == 0;
}

bool test_backdate(const char *path)
{
    return utimensat(AT_FDCWD, path, (struct timespec[2]){{5, 0}, {5, 0}}, 0) == 0;
}

void test_sleep(int milliseconds)
{
    nanosleep(&(struct timespec){.tv_sec = milliseconds / 1000, .tv_nsec = milliseconds % 1000 * 1000000L}, NULL);
}

double test_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double test_processor_seconds(void)
{
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}
