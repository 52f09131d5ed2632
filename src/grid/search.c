/* The open list of a search. */
#include "grid/search.h"

void wits_grid_search_begin(grid_search *search, const grid_cells *cells, cell_index start)
{
    search->mark += MARK_NEXT_SEARCH;
    if (search->mark == 0) {
        memset(search->nodes, 0, (size_t)cells->total * sizeof *search->nodes);
        search->mark = MARK_NEXT_SEARCH;
    }
    search->open.count = 0;
    search->out_of_memory = false;
    search_offer(search, (search_arrival){start, 0, cells_cell(cells, start), DIRECTIONS, 0}, NULL);
}

void wits_grid_search_push(grid_search *search, open_entry entry)
{
    if (!array_reserve(search->memory, &search->open, (size_t)search->open.count + 1)) {
        search->out_of_memory = true;
        return;
    }
    open_entry *entries = search->open.items;
    size_t hole = search->open.count++;
    for (; hole > 0 && entries[(hole - 1) / 2].key > entry.key; hole = (hole - 1) / 2)
        entries[hole] = entries[(hole - 1) / 2];
    entries[hole] = entry;
}

static open_entry pop(grid_search *search)
{
    open_entry *entries = search->open.items;
    size_t count = --search->open.count;
    open_entry first = entries[0];
    open_entry last = entries[count];
    size_t hole = 0;
    /* `last` still lies at `count`, so a lone child always has a sibling to be compared with. */
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += entries[child + 1].key < entries[child].key;
        if (entries[child].key >= last.key)
            break;
        entries[hole] = entries[child];
        hole = child;
    }
    entries[hole] = last;
    return first;
}

bool wits_grid_search_next(grid_search *search, open_entry *next)
{
    while (search->open.count > 0 && !search->out_of_memory) {
        *next = pop(search);
        search_node *node = &search->nodes[next->at];
        if (!(node->mark & MARK_CLOSED)) {
            node->mark |= MARK_CLOSED;
            return true;
        }
    }
    return false;
}
