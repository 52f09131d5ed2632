/* The file system on Linux, macOS and their kin. */
#define _POSIX_C_SOURCE 200809L
#define _FILE_OFFSET_BITS 64
#include "script/sources/disk.h"

#include "core/base/hash.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static disk_result last_failure(void)
{
    if (errno == ENOENT || errno == ENOTDIR || errno == ELOOP)
        return DISK_MISSING;
    return errno == EACCES || errno == EPERM ? DISK_DENIED : DISK_FAILED;
}

static uint64_t stamp_of(const struct stat *status)
{
#ifdef __APPLE__
    long nanoseconds = status->st_ctimensec;
#else
    long nanoseconds = status->st_ctim.tv_nsec;
#endif
    /* The change time moves even when a tool puts the modification time back. */
    uint64_t changed = hash_combine((uint64_t)status->st_ctime, (uint64_t)nanoseconds);
    uint64_t written = hash_combine((uint64_t)status->st_mtime, (uint64_t)status->st_size);
    return hash_combine(hash_combine(changed, written), (uint64_t)status->st_ino);
}

disk_result wits_disk_inspect(heap *memory, const char *path, disk_entry *entry)
{
    (void)memory;
    struct stat status;
    if (stat(path, &status) != 0)
        return last_failure();
    *entry = (disk_entry){.is_file = S_ISREG(status.st_mode),
                          .is_folder = S_ISDIR(status.st_mode),
                          .identity = hash_combine((uint64_t)status.st_dev, (uint64_t)status.st_ino),
                          .stamp = stamp_of(&status)};
    return DISK_OK;
}

disk_result wits_disk_list(heap *memory, const char *path, disk_name_fn hear, void *context)
{
    (void)memory;
    DIR *folder = opendir(path);
    if (!folder)
        return last_failure();
    const struct dirent *entry;
    do {
        errno = 0;
        entry = readdir(folder);
    } while (entry && hear(context, entry->d_name));
    disk_result result = !entry && errno ? last_failure() : DISK_OK;
    closedir(folder);
    return result;
}

static disk_result read_to_end(heap *memory, int file, size_t most_bytes, byte_array *content)
{
    for (content->count = 0; content->count <= most_bytes;) {
        if (!array_reserve(memory, content, (size_t)content->count + 4096))
            return DISK_OUT_OF_MEMORY;
        ssize_t got = read(file, content->items + content->count, content->capacity - content->count);
        if (got == 0)
            return DISK_OK;
        if (got > 0)
            content->count += (uint32_t)got;
        else if (errno != EINTR)
            return last_failure();
    }
    return DISK_TOO_LARGE;
}

disk_result wits_disk_read(heap *memory, const char *path, size_t most_bytes, byte_array *content)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return last_failure();
    disk_result result = read_to_end(memory, file, most_bytes, content);
    close(file);
    return result;
}

micros wits_disk_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (micros)now.tv_sec * MICROS_PER_SECOND + now.tv_nsec / 1000;
}
