/* Threads and signals on POSIX. */
#define _GNU_SOURCE
#define _DARWIN_C_SOURCE

#include "cli/system/workers.h"
#include "support/array.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP};

struct workers {
    void (*work)(void *user);
    void *user;
    pthread_mutex_t lock;
    sigset_t held, mask; /* the mask as it was */
    int count;
    pthread_t threads[];
};

/* A scheduler such as Slurm gives a job only some of the machine's cores. */
int workers_count_cores(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 1 ? (int)online : 1;
}

workers *workers_create(int most, void (*work)(void *user), void *user)
{
    workers *team = calloc(1, sizeof *team + (size_t)most * sizeof(pthread_t));
    if (!team || pthread_mutex_init(&team->lock, NULL) != 0) {
        free(team);
        return NULL;
    }
    team->work = work;
    team->user = user;
    sigemptyset(&team->held);
    /* A signal that is ignored, as under nohup, stays so. */
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++) {
        struct sigaction handling;
        if (sigaction(ending_signals[i], NULL, &handling) == 0 && handling.sa_handler != SIG_IGN)
            sigaddset(&team->held, ending_signals[i]);
    }
    pthread_sigmask(SIG_BLOCK, &team->held, &team->mask);
    return team;
}

static void *run_worker(void *user)
{
    const workers *team = user;
    team->work(team->user);
    return NULL;
}

bool workers_add(workers *team)
{
    pthread_attr_t settings;
    if (pthread_attr_init(&settings) != 0)
        return false;
    pthread_attr_setstacksize(&settings, WORKER_STACK_BYTES);
    bool started = pthread_create(&team->threads[team->count], &settings, run_worker, team) == 0;
    pthread_attr_destroy(&settings);
    team->count += started;
    return started;
}

void workers_lock(workers *team)
{
    pthread_mutex_lock(&team->lock);
}

void workers_unlock(workers *team)
{
    pthread_mutex_unlock(&team->lock);
}

bool workers_are_interrupted(const workers *team)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
        if (sigismember(&team->held, ending_signals[i]) && sigismember(&pending, ending_signals[i]))
            return true;
    return false;
}

void workers_join(workers *team)
{
    while (team->count > 0)
        pthread_join(team->threads[--team->count], NULL);
}

void workers_destroy(workers *team)
{
    if (!team)
        return;
    pthread_mutex_destroy(&team->lock);
    pthread_sigmask(SIG_SETMASK, &team->mask, NULL);
    free(team);
}
