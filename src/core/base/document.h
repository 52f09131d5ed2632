/* A document: a whole save. It is a header and then chunks, each of them one record of an archive.
 *
 * Names, and tables that several owners share, are stored once, in chunks of their own. */
#ifndef WITS_BASE_DOCUMENT_H
#define WITS_BASE_DOCUMENT_H

#include "core/base/archive_values.h"
#include "core/base/symbols.h"
#include "support/arena.h"

enum {
    DOCUMENT_VERSION = 2
};

/* Something in the document that the present scripts do not define. */
typedef struct dropped_part {
    const char *kind, *why; /* literals, such as "fact" and "is no longer defined" */
    symbol name;
    uint32_t count;
} dropped_part;

/* Fields whose writing has been put off. See wits_serialize_later. */
typedef struct late_part late_part;
typedef void (*late_writer)(archive *io, unsigned field, void *system, void *owner);
typedef void (*item_writer)(archive *io, void *item);

/* How far the writing of a document has got. The bytes are its body, then the late parts, then its names and tables. */
typedef struct document_progress {
    bool is_gradual; /* set it after wits_document_begin, to let parts be put off */
    arena pool;
    late_part *first, *last;    /* in the order of their places in the body */
    late_part *next;            /* the next to write, and after that the next to hand out */
    size_t body_end, shared_at; /* each is 0 until it is known */
    uint32_t tables_held, tables_written;
    size_t taken; /* up to here the bytes have been handed out */
} document_progress;

typedef struct document {
    archive io;
    symbols *names; /* may be NULL, for one that holds none */
    size_t chunk_start;
    byte_span chunks; /* when reading */
    /* When writing, the number in the document of each symbol, and the symbol of each number. Reading uses the second.
     */
    ARRAY(uint32_t) numbers;
    ARRAY(symbol) listed;
    ARRAY(wits_table *) tables; /* by number, from 1; each reference-counted */
    map table_numbers;          /* by address */
    ARRAY(dropped_part) dropped;
    document_progress progress;
    text problem; /* why it cannot be loaded, as the end of a sentence that starts with its name */
} document;

/* `magic` is eight characters that identify the kind of save. A document must not move once it has begun.
 *
 * Writing reuses the memory of `bytes`, and finishing leaves the result there and returns the status. */
void wits_document_begin(document *whole, const char *magic, symbols *names, archive *bytes);
wits_status wits_document_finish(document *whole, archive *bytes);

/* In place of wits_document_finish, these three end a document a little at a time, while the game goes on. The first
 * writes about `most` more bytes, and is true once there are no more, or it has failed. After that the second appends
 * about `most` bytes of the result to `out`, and is true once there are no more. The third may come at any time.
 *
 * The result has no checksum, so its reader has to seal it. That is false if the bytes are not a whole document. */
bool wits_document_advance(document *whole, size_t most);
bool wits_document_take(document *whole, archive *out, size_t most);
wits_status wits_document_close(document *whole, archive *bytes);
bool wits_document_seal(uint8_t *bytes, size_t length);

/* Checks the header and the checksum. `what` names the document in `problem`. Dispose of it even on failure. */
wits_status wits_document_open(document *whole, const char *magic, const char *what, heap *memory, symbols *names,
                               byte_span source);
/* The status so far, with `problem` filled in for any but WITS_OK. */
wits_status wits_document_verdict(document *whole);
void wits_document_dispose(document *whole);

/* A chunk, named by four characters. Serialize its fields, and then call wits_serialize_chunk_end. A missing chunk
 * reads as empty. */
archive *wits_serialize_chunk(document *whole, const char *tag);
void wits_serialize_chunk_end(document *whole);

/* Fails the load for a reason that is not damage. */
void wits_document_refuse(archive *io, wits_status status, const char *format, ...) PRINTF_LIKE(3, 4);
void wits_document_drop(archive *io, const char *kind, symbol name, const char *why);

/* ---- Fields that only a document has ---- */

/* For wits_serialize_name: reads a name, or writes one for the first time. */
void wits_document_name(archive *io, unsigned field, symbol *name);

SPECIALISED void wits_serialize_name(archive *io, unsigned field, symbol *name)
{
    uint32_t number = archive_is_quick(io) ? io->whole->numbers.items[*name] : 0;
    if (number)
        archive_put_counted(io, field, WIRE_COUNT, number);
    else if (io->reading || *name)
        wits_document_name(io, field, name);
}

/* The same, for a name that has to be there. */
SPECIALISED void wits_serialize_required_name(archive *io, unsigned field, symbol *name)
{
    wits_serialize_name(io, field, name);
    if (!*name)
        wits_archive_require(io, false, "a name is missing");
}

void wits_serialize_source(archive *io, unsigned field, source_line *where);
/* A shared table, or NULL. Owners that shared one table before the save share one after the load. */
void wits_serialize_share(archive *io, unsigned field, wits_table **table);
/* Calls `serialize` now, unless the document is gradual. Then `*promise` is set until it has been called, and whatever
 * it would write must not change before wits_document_catch_up, which calls it at once. */
void wits_serialize_later(archive *io, unsigned field, late_writer serialize, void *system, void *owner,
                          late_part **promise);
void wits_document_catch_up(late_part *part);
/* For items of a list that has been begun: a gradual document copies them, since that is quicker, and writes them
 * later. False if the caller has to serialize them itself. A table that they point to needs wits_document_hold. */
bool wits_serialize_copies_later(archive *io, const void *items, uint32_t count, size_t size, item_writer write);
void wits_document_hold(archive *io, wits_table *table);

/* A map, which is empty when reading. */
void wits_serialize_map(archive *io, unsigned field, map *table);
/* Text in a buffer of `size` bytes. */
void wits_serialize_buffer(archive *io, unsigned field, char *buffer, size_t size);

#endif
