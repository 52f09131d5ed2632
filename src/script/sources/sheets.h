/* The spreadsheets of one snapshot. A sheet is read only when a script asks for it, so a stray one does no harm. */
#ifndef WITS_SOURCES_SHEETS_H
#define WITS_SOURCES_SHEETS_H

#include "script/sources/encoding.h"
#include "support/disk.h"

enum {
    MOST_SHEETS = 1024, /* that one load asks for */
    MOST_SHEET_BYTES = 8 * 1024 * 1024
};

typedef struct sheet_entry {
    script_file file; /* its `module` is its name below the folder */
    struct sheet_entry *next;
    struct sheet_entry *next_asked;
    const char *refusal;  /* why there is no text, or NULL */
    encoding_fault fault; /* of the text */
    uint64_t content;     /* wits_sheets_hash of its bytes; 0 if there are none */
    bool is_missing, is_decoded, is_asked;
} sheet_entry;

/* `bytes` need last only until the next call. */
typedef disk_result (*read_sheet_fn)(void *user, const char *path, const char **bytes, size_t *length);

/* Set `pool.memory`, and at most one of the three places where a sheet that has not been added is sought. */
struct sheet_set {
    arena pool;
    bool is_on_disk;
    read_sheet_fn read;
    void *read_user;
    sheet_set *original; /* which has to outlast the load */

    const char *folder; /* with its slash; NULL is "" */
    sheet_entry *known;
    sheet_entry *asked, *last_asked; /* in the order of asking */
    uint32_t asked_count;
    size_t bytes;
};

/* These three copy what they are given, and are false when out of memory. The first takes `length` characters of
 * `path`, the second a file as it was saved, and the third one that another set has given out. */
bool wits_sheets_set_folder(sheet_set *sheets, const char *path, size_t length);
bool wits_sheets_add_bytes(sheet_set *sheets, const char *name, const char *bytes, size_t length);
bool wits_sheets_add(sheet_set *sheets, const script_file *file);

/* The sheet that a script asks for, which is from then on watched and recorded. Otherwise NULL, with the reason added
 * to `problem`, or with `problem->failed` set when out of memory. A reason that lies in the sheet starts with its
 * "file:line: ", and sets `is_located`. */
const script_file *wits_sheets_open(sheet_set *sheets, const char *name, text *problem, bool *is_located);

/* The sheet after `file` among those that were asked for and have text, or the first for NULL; NULL after the last. */
const script_file *wits_sheets_next(const sheet_set *sheets, const script_file *file);

/* Quick, and not the same on every platform. Never zero. */
uint64_t wits_sheets_hash(const char *bytes, size_t length);

#endif
