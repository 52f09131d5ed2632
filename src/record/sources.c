/* The scripts in a recording. */
#include "record/sources.h"

#include "script/sources/walk.h"

static void serialize_file(archive *io, script_file *file)
{
    byte_span contents = {(const uint8_t *)file->text, file->length};
    wits_serialize_string(io, 1, &file->path);
    wits_serialize_string(io, 2, &file->module);
    wits_serialize_bool(io, 3, &file->stock);
    wits_serialize_bytes(io, 4, &contents);
    wits_serialize_bool(io, 5, &file->sheet);
    wits_serialize_end(io);
    file->text = (const char *)contents.bytes;
    file->length = contents.length;
}

void wits_record_write_sources(archive *io, const script *loaded)
{
    uint32_t count = 0;
    for (const script_file *file = NULL; (file = wits_script_next_file(loaded, file));)
        count++;
    wits_serialize_list(io, 1, count, UINT32_MAX);
    for (const script_file *file = NULL; (file = wits_script_next_file(loaded, file));) {
        script_file copy = *file;
        serialize_file(io, &copy);
    }
    wits_serialize_end(io);
}

void wits_record_read_sources(archive *io, script_sources *sources, bool project_too)
{
    for (uint32_t left = wits_serialize_list(io, 1, 0, 2 * MOST_SCRIPTS); left > 0; left--) {
        script_file file = {0};
        serialize_file(io, &file);
        if (wits_archive_require(io, file.path && file.module && file.text, "a script is not whole") &&
            ((file.stock && !file.sheet) || project_too))
            wits_archive_afford(io, wits_sources_add(sources, &file));
    }
    wits_archive_require(io, wits_sources_count(sources) > 0, "it holds no scripts");
}
