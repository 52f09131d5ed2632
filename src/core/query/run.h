/* One run of a query. This header is private to the folder. */
#ifndef WITS_QUERY_RUN_H
#define WITS_QUERY_RUN_H

#include "core/places/queries.h"
#include "core/query/query.h"

typedef struct candidate {
    located where;
    belief known;
    double score; /* the product of its factors so far */
    double hides; /* the height that its test of validity has still to raycast */
    uint8_t step; /* the next to run, or the one that it stopped at */
    bool assumed; /* a step has passed on a guess */
    candidate_verdict verdict;
    const char *reason; /* reference-counted, and kept only for a report; may be NULL */
} candidate;

/* What a step read about a candidate. */
typedef struct reading {
    double number;      /* NaN when there was nothing to measure */
    double factor;      /* of a score */
    bool pending;       /* the number is a guess at the game's answer */
    const char *reason; /* may be NULL; a script's lasts until the next callback */
} reading;

typedef struct step_state {
    located anchor;
    bool has_anchor;
    bool has_slot;
    double slot; /* degrees round the anchor from the agent to its slot, worked out on first use */
    uint32_t rejected;
    const char *reason;    /* reference-counted: for the nearest candidate that it rejected; may be NULL */
    uint64_t reason_order; /* that candidate's tie break */
} step_state;

typedef struct query_run {
    place_system *places;
    query_request request;
    const object *body;
    located centre;
    bool failed, out_of_memory;
    bool reports;
    uint64_t work; /* moved here from the place system, whose own count a callback resets */
    place_sweep sweep;
    selection how;
    step_state steps[MAX_QUERY_STEPS];
    ARRAY(candidate) candidates;
    ARRAY(reading) readings; /* for a report: by candidate, then by step */
    found_list listed;       /* what the source gave last */
    found_list open;         /* candidates that are not judged yet */
    found_list passed;
    text reason;
} query_run;

static inline double query_number(const query_run *run, const tunable *number)
{
    return tunable_value(number, &run->request.tuning);
}

static inline wits_value located_value(located where)
{
    return where.id ? wits_reference(where.id) : wits_vector(where.position);
}

/* Call before each callback. */
static inline void query_collect_work(query_run *run)
{
    run->work += run->places->work;
    run->places->work = 0;
}

/* candidates.c */
/* False if the agent knows of no such thing, or if its function failed. */
bool wits_query_locate(query_run *run, const anchor *wanted, located *found);
/* Appends the source's candidates, or for places those of the sweep's next step. */
void wits_query_gather(query_run *run);

/* measures.c */
/* `hope` is the answer to guess at for a line that the game has yet to cast. */
reading wits_query_measure(query_run *run, uint32_t index, candidate *measured, bool hope);

/* explain.c */
/* Writes why the query found nothing. */
void wits_query_write_failure(const query_run *run, text *out);
/* Appends the run's report to the list and to the text. */
void wits_query_report(const query_run *run, const query_result *result, wits_table *list, text *words);

#endif
