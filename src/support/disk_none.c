/* The file system of a build with WITS_NO_FILES: every call that libwits makes is refused. */
#include "support/disk.h"

#ifdef WITS_NO_FILES

disk_result wits_disk_inspect(heap *memory, const char *path, disk_entry *entry)
{
    (void)memory, (void)path, (void)entry;
    return DISK_LEFT_OUT;
}

disk_result wits_disk_list(heap *memory, const char *path, disk_name_fn hear, void *context)
{
    (void)memory, (void)path, (void)hear, (void)context;
    return DISK_LEFT_OUT;
}

disk_result wits_disk_read_as(heap *memory, const char *path, disk_reading reading, size_t most_bytes,
                              byte_array *content)
{
    (void)memory, (void)path, (void)reading, (void)most_bytes, (void)content;
    return DISK_LEFT_OUT;
}

disk_result wits_disk_replace(heap *memory, const char *path, const void *bytes, size_t length, disk_file *kept)
{
    (void)memory, (void)path, (void)bytes, (void)length, (void)kept;
    return DISK_LEFT_OUT;
}

disk_result wits_disk_replace_with(heap *memory, const char *path, disk_fill_fn fill, void *context, disk_file *kept)
{
    (void)memory, (void)path, (void)fill, (void)context, (void)kept;
    return DISK_LEFT_OUT;
}

disk_result wits_disk_write(disk_file file, uint64_t offset, const void *bytes, size_t length)
{
    (void)file, (void)offset, (void)bytes, (void)length;
    return DISK_LEFT_OUT;
}

disk_result wits_disk_close(disk_file file)
{
    (void)file;
    return DISK_LEFT_OUT;
}

#endif
