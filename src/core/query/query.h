/* Spatial queries: gathering candidates, testing and scoring them, and picking the best.
 *
 * A query reads only what the agent believes, and keeps nothing from one run to the next, so nothing here is saved. */
#ifndef WITS_QUERY_QUERY_H
#define WITS_QUERY_QUERY_H

#include "core/places/places.h"
#include "core/query/rules.h"

enum {
    MAX_QUERY_DEPTH = 4 /* of queries run by the functions of other queries */
};

/* Start one as (query_system){.places = ...}. */
typedef struct query_system {
    place_system *places;
    struct query_run *runs[MAX_QUERY_DEPTH]; /* made when first needed */
    uint32_t depth;
    /* While these are set, which needs the scene to be observing, each outermost query judges all of its candidates,
     * and appends its report to the list and to the text. */
    wits_table *reports;
    text *report_words;
} query_system;

typedef struct query_request {
    const query_def *query;
    wits_id agent;
    tuning_view tuning;
    random_stream *random;
    wits_value subject; /* or nil */
    wits_value current; /* a random pick keeps this while it is one of the best few; or nil */
} query_request;

typedef struct query_result {
    wits_value found[MAX_QUERY_RESULTS]; /* the best first, but for a random pick */
    uint32_t count;
    const char *reason; /* why there are none, or NULL; it lasts until the next query */
} query_result;

void wits_queries_dispose(query_system *queries);

/* False, with the error reported, when a function of the query failed or when out of memory. The work is added to the
 * place system's, for the caller to pay. */
bool wits_queries_run(query_system *queries, const query_request *request, query_result *result);

#endif
