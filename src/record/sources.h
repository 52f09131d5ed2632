/* The scripts in a recording: the text of each file that was run, the stock ones too. */
#ifndef WITS_RECORD_SOURCES_H
#define WITS_RECORD_SOURCES_H

#include "core/base/archive.h"
#include "script/script.h"

void wits_record_write_sources(archive *io, const script *loaded);
/* Adds the files to `sources`: only the stock ones, unless `project_too`. */
void wits_record_read_sources(archive *io, script_sources *sources, bool project_too);

#endif
