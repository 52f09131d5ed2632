/* Serializes values, tables and events, each in place and unshared. */
#ifndef WITS_BASE_ARCHIVE_VALUES_H
#define WITS_BASE_ARCHIVE_VALUES_H

#include "core/base/archive.h"
#include "core/base/values.h"

#include <wits/events.h>

/* What these read is owned by the caller. The destination must be empty beforehand. */

/* A reference-counted string, or NULL. */
void wits_serialize_text(archive *io, unsigned field, const char **counted);
void wits_serialize_value(archive *io, unsigned field, wits_value *value);
/* A value's own two fields, for an item of a list. */
void wits_serialize_value_item(archive *io, wits_value *value);
/* Nil, an id or a point, which owns nothing. */
void wits_serialize_reference(archive *io, unsigned field, wits_value *reference);
/* A table's entries as a list. Reading fills a table that is empty. */
void wits_serialize_entries(archive *io, unsigned field, wits_table *table);
/* A table that has one owner, or NULL. */
void wits_serialize_table(archive *io, unsigned field, wits_table **table);

/* An event's own fields. An event that is read borrows its strings from the source, and must be released. */
void wits_serialize_event(archive *io, wits_event *event);
void wits_loaded_event_release(heap *memory, wits_event *event);

#endif
