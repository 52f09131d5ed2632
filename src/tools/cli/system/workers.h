/* Threads, and a warning of Ctrl-C while they work. */
#ifndef WITS_CLI_SYSTEM_WORKERS_H
#define WITS_CLI_SYSTEM_WORKERS_H

#include <stdbool.h>

enum {
    WORKER_STACK_BYTES = 8 * 1024 * 1024 /* a main thread's; some systems give other threads far less */
};

/* Threads that all run one function, with one lock between them. */
typedef struct workers workers;

/* The cores that this process may use. */
int workers_count_cores(void);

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

#endif
