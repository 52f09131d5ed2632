/* The file system on Linux, macOS and their kin. */
#define _XOPEN_SOURCE 700
#define _FILE_OFFSET_BITS 64
#include "script/sources/disk.h"

#include "support/hash.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static disk_result last_failure(void)
{
    if (errno == ENOENT || errno == ENOTDIR || errno == ELOOP)
        return DISK_MISSING;
    if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG)
        return DISK_FULL;
    if (errno == EISDIR)
        return DISK_NOT_A_FILE;
    return errno == EACCES || errno == EPERM || errno == EROFS ? DISK_DENIED : DISK_FAILED;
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

disk_result wits_disk_open(heap *memory, const char *path, disk_file *file)
{
    (void)memory;
    file->descriptor = open(path, O_WRONLY | O_CLOEXEC);
    return file->descriptor < 0 ? last_failure() : DISK_OK;
}

disk_result wits_disk_write(disk_file file, uint64_t offset, const void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t written = pwrite(file.descriptor, (const char *)bytes + done, length - done, (off_t)(offset + done));
        if (written > 0)
            done += (size_t)written;
        else if (written == 0 || errno != EINTR)
            return written == 0 ? DISK_FULL : last_failure();
    }
    return DISK_OK;
}

disk_result wits_disk_close(disk_file file)
{
    return close(file.descriptor) == 0 ? DISK_OK : last_failure();
}

static disk_result write_whole(const char *path, mode_t mode, const void *bytes, size_t length)
{
    disk_file file = {.descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)};
    if (file.descriptor < 0)
        return last_failure();
    disk_result result = wits_disk_write(file, 0, bytes, length);
    if (result == DISK_OK && fsync(file.descriptor) != 0 && errno != EINVAL)
        result = last_failure();
    disk_result closed = wits_disk_close(file);
    return result == DISK_OK ? closed : result;
}

/* A link is followed, so that it is its target that is replaced. */
disk_result wits_disk_replace(heap *memory, const char *path, const void *bytes, size_t length)
{
    (void)memory;
    char target[PATH_MAX];
    char part[PATH_MAX + sizeof ".part"];
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return DISK_NOT_A_FILE;
    if (exists && realpath(path, target))
        path = target;
    if (snprintf(part, sizeof part, "%s.part", path) >= (int)sizeof part)
        return DISK_FAILED;
    unlink(part);
    disk_result result = write_whole(part, exists ? old.st_mode & 0777 : 0666, bytes, length);
    if (result == DISK_OK && rename(part, path) != 0)
        result = last_failure();
    if (result != DISK_OK)
        unlink(part);
    return result;
}

micros wits_disk_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (micros)now.tv_sec * MICROS_PER_SECOND + now.tv_nsec / 1000;
}
