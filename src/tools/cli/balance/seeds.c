/* Sharing seeds out among threads. Each makes its own games, and they meet only to take a seed or hand a record in. */
#include "cli/balance/seeds.h"

#include "cli/balance/progress.h"
#include "cli/balance/range.h"
#include "cli/balance/results_file.h"
#include "cli/balance/setup.h"
#include "cli/system/terminal.h"
#include "cli/system/workers.h"
#include "support/clock.h"
#include "support/disk.h"

#include <string.h>

static const double watch_interval = 0.01; /* seconds */

typedef struct batch {
    const invocation *call;
    setup plan;
    seed_range range;
    size_t total;
    FILE *lines; /* takes the records in order, or is NULL */
    workers *team;

    /* Under the team's lock. */
    ledger book;
    size_t taken;   /* seeds that have been begun */
    size_t printed; /* entries of the ledger that `lines` has had */
    int working;
    bool is_abandoned;   /* the fights under way are not worth finishing */
    const char *trouble; /* why no more are begun */
} batch;

static bool is_abandoned(void *user)
{
    batch *run = user;
    workers_lock(run->team);
    bool answer = run->is_abandoned;
    workers_unlock(run->team);
    return answer;
}

static void abandon(batch *run, const char *trouble)
{
    if (!run->is_abandoned)
        run->trouble = trouble;
    run->is_abandoned = true;
}

/* A record waits for those of the seeds before it, unless they will never come. */
static void print_records(batch *run, bool is_last_time)
{
    ledger *book = &run->book;
    ledger_sort(book, run->printed);
    while (run->printed < book->count &&
           (is_last_time || book->items[run->printed].seed == run->range.first + run->printed))
        ledger_copy(book, run->printed++, run->lines);
    if (fflush(run->lines) != 0 || ferror(run->lines))
        abandon(run, "the output cannot be written");
}

static void hand_in(batch *run, const json_t *record)
{
    if (!record)
        abandon(run, "out of memory");
    else if (run->book.failure || !ledger_add(&run->book, record, (record_origin){0}))
        abandon(run, "the results cannot be kept");
    else if (run->lines)
        print_records(run, false);
}

static void work(void *user)
{
    batch *run = user;
    workers_lock(run->team);
    while (run->taken < run->total && !run->is_abandoned) {
        uint64_t seed = run->range.first + run->taken++;
        workers_unlock(run->team);
        json_t *record = setup_play(&run->plan, seed, is_abandoned, run);
        workers_lock(run->team);
        hand_in(run, record);
        json_decref(record);
    }
    run->working--;
    workers_unlock(run->team);
}

static void play_all(batch *run, int jobs)
{
    const invocation *call = run->call;
    progress bar = {.out = call->err,
                    .in_place = is_terminal(call->err) && !(run->lines && is_terminal(run->lines)),
                    .total = run->total};
    double start = clock_seconds();
    json_object_seed(0); /* jansson would otherwise do it in whichever thread came first */
    workers_lock(run->team);
    while (run->working < jobs && workers_add(run->team))
        run->working++;
    if (run->working == 0)
        abandon(run, "no thread could be started");
    while (run->working > 0) {
        progress_show(&bar, run->book.count, clock_seconds() - start);
        workers_unlock(run->team);
        wits_clock_sleep(watch_interval);
        workers_lock(run->team);
        if (workers_are_interrupted(run->team))
            abandon(run, "interrupted");
    }
    workers_unlock(run->team);
    workers_join(run->team);
    progress_clear(&bar);
}

/* Names the seeds that are left, so that a second run can play only those. */
static exit_status report_shortfall(const batch *run)
{
    const ledger *book = &run->book;
    FILE *err = run->call->err;
    print(err, "wits run: %s\n", run->trouble);
    print(err, "wits run: %zu of %zu seeds were played. Left to play:", (size_t)book->count, run->total);
    size_t gaps = 0;
    uint64_t next = run->range.first;
    for (size_t i = 0; i <= book->count; i++) {
        uint64_t seed = i < book->count ? book->items[i].seed : run->range.last + 1;
        if (seed > next)
            print(err, "%s %s", gaps++ ? "," : "", range_describe((seed_range){next, seed - 1}).text);
        next = seed + 1;
    }
    fputc('\n', err);
    return EXIT_FAULT;
}

static exit_status play_and_report(batch *run)
{
    const invocation *call = run->call;
    uint64_t jobs = option_integer(call, "jobs", (uint64_t)workers_count_cores());
    jobs = jobs < run->total ? jobs : run->total;
    run->team = workers_create((int)jobs, work, run);
    if (!run->team)
        return report_fault(call, "wits run: out of memory");
    play_all(run, (int)jobs);
    if (run->lines)
        print_records(run, true);
    ledger_sort(&run->book, 0);
    exit_status status = ledger_report(&run->book, call);
    fflush(call->out);
    return run->book.count < run->total ? report_shortfall(run) : status;
}

exit_status seeds_run(const invocation *call)
{
    batch run = {.call = call, .lines = option_given(call, "json") ? call->out : NULL};
    const char *results = option_text(call, "results", NULL);
    if (range_read(call, &run.range) != EXIT_OK)
        return EXIT_USAGE;
    if (run.range.last - run.range.first >= MOST_SEEDS)
        return report_usage(call, "one run plays at most %d seeds; share them out, and use wits merge", MOST_SEEDS);
    disk_entry old;
    if (results && (strcmp(results, "-") == 0 || (wits_disk_inspect(NULL, results, &old) == DISK_OK && !old.is_file)))
        return report_usage(call, "--results needs a plain file, not \"%s\"; --json prints the same lines", results);
    run.total = (size_t)(run.range.last - run.range.first + 1);
    /* The results are opened last, so that any other mistake leaves earlier ones as they were. */
    if (setup_read(&run.plan, call, run.range.first) != EXIT_OK) {
        setup_dispose(&run.plan);
        return EXIT_FAULT;
    }
    exit_status status = ledger_open(&run.book, results) ? play_and_report(&run) : EXIT_FAULT;
    if (!ledger_close(&run.book))
        status = report_fault(call, "%s: the results cannot be written: %s", results ? results : "a scratch file",
                              run.book.failure);
    fflush(call->err);
    setup_dispose(&run.plan);
    workers_destroy(run.team);
    return status;
}
