/* The progress bar. */
#include "cli/balance/progress.h"

#include <math.h>

enum {
    BAR_WIDTH = 24
};

/* Seconds between showings. In a log the wait doubles, from the first to the longest. */
static const double bar_wait = 0.2, first_line_wait = 5, longest_line_wait = 300;

static int print_time_left(double seconds, FILE *out)
{
    if (seconds < 100)
        return fprintf(out, ", %.0f s left", ceil(seconds));
    return seconds < 6000 ? fprintf(out, ", %.0f min left", seconds / 60)
                          : fprintf(out, ", %.1f h left", seconds / 3600);
}

void progress_show(progress *bar, size_t done, double elapsed)
{
    double wait = bar->in_place ? bar_wait : fmin(fmax(bar->shown_at, first_line_wait), longest_line_wait);
    if (elapsed < bar->shown_at + wait)
        return;
    bar->shown_at = elapsed;
    char cells[BAR_WIDTH + 1] = "";
    for (size_t i = 0; i < BAR_WIDTH; i++)
        cells[i] = i < done * BAR_WIDTH / bar->total ? '#' : '.';
    int width = bar->in_place ? fprintf(bar->out, "[%s] ", cells) : fprintf(bar->out, "wits run: ");
    width += fprintf(bar->out, "%zu of %zu seeds (%zu%%)", done, bar->total, done * 100 / bar->total);
    if (done > 0 && done < bar->total)
        width += print_time_left(elapsed * (double)(bar->total - done) / (double)done, bar->out);
    if (bar->in_place) {
        bar->width = width > bar->width ? width : bar->width;
        fprintf(bar->out, "%*s\r", bar->width - width, "");
    } else {
        fputc('\n', bar->out);
    }
    fflush(bar->out);
}

void progress_clear(const progress *bar)
{
    if (bar->width > 0)
        fprintf(bar->out, "%*s\r", bar->width, "");
    fflush(bar->out);
}
