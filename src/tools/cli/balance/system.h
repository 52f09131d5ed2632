/* What playing many seeds needs of the system: threads, a warning of Ctrl-C, and folders. */
#ifndef WITS_CLI_BALANCE_SYSTEM_H
#define WITS_CLI_BALANCE_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum {
    WORKER_STACK_BYTES = 8 * 1024 * 1024, /* a main thread's; some systems give other threads far less */
    MOST_PATH = 8192
};

/* Threads that all run one function, with one lock between them. */
typedef struct workers workers;

/* The cores that this process may use. */
int system_cores(void);

/* Until workers_destroy, Ctrl-C and a request to end are held back. NULL when out of memory. */
workers *workers_create(int most, void (*work)(void *user), void *user);
/* Starts one more. False when the system refuses. */
bool workers_add(workers *team);
void workers_lock(workers *team);
void workers_unlock(workers *team);
bool workers_are_interrupted(const workers *team);
/* Waits for each to return. */
void workers_join(workers *team);
/* On POSIX, a signal that was held back now ends the process. NULL is allowed. */
void workers_destroy(workers *team);

/* Paths of scripts are UTF-8 on every system, as they are for the library. */
typedef struct path_facts {
    bool is_file, is_folder; /* of what a link leads to */
    uint64_t identity;       /* of a folder: the same by whichever path it is reached */
} path_facts;

path_facts system_inspect(const char *path);
void system_list(const char *folder, void (*hear)(void *user, const char *name), void *user);
FILE *system_open_script(const char *path);

/* An empty file to write and read, which goes when it is closed. NULL on failure. */
FILE *system_scratch_file(void);
/* False for a link, a pipe, a device or a folder, none of which a file may be moved over. */
bool system_may_replace(const char *path);
/* Moves `from` over `to` in one step. */
bool system_replace(const char *from, const char *to);

#endif
