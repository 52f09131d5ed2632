/* The file system on Linux, macOS and their kin. */
#define _XOPEN_SOURCE 700
#define _FILE_OFFSET_BITS 64
#include "support/disk_system.h"

#include "support/hash.h"

#if !defined(_WIN32) && !defined(WITS_NO_FILES)

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40 /* in a chain */
};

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

static uint64_t identity_of(const struct stat *status)
{
    return hash_combine((uint64_t)status->st_dev, (uint64_t)status->st_ino);
}

uint64_t wits_disk_identify_stream(FILE *stream)
{
    struct stat status;
    return fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode) ? identity_of(&status) : 0;
}

disk_result wits_disk_inspect(heap *memory, const char *path, disk_entry *entry)
{
    (void)memory;
    struct stat status;
    if (stat(path, &status) != 0)
        return last_failure();
    *entry = (disk_entry){.is_file = S_ISREG(status.st_mode),
                          .is_folder = S_ISDIR(status.st_mode),
                          .identity = identity_of(&status),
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

disk_result wits_system_make_folder(heap *memory, const char *path)
{
    (void)memory;
    return mkdir(path, 0777) == 0 || errno == EEXIST ? DISK_OK : last_failure();
}

disk_result wits_system_open(heap *memory, const char *path, bool takes_streams, disk_file *file, uint64_t *size)
{
    (void)memory;
    file->descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | (takes_streams ? 0 : O_NONBLOCK));
    if (file->descriptor < 0)
        return last_failure();
    struct stat status;
    bool is_file = fstat(file->descriptor, &status) == 0 && S_ISREG(status.st_mode);
    *size = is_file ? (uint64_t)status.st_size : 0;
    if (is_file || takes_streams)
        return DISK_OK;
    close(file->descriptor);
    return DISK_NOT_A_FILE;
}

disk_result wits_system_read(disk_file file, void *bytes, size_t most, size_t *got)
{
    ssize_t count;
    do
        count = read(file.descriptor, bytes, most < INT_MAX ? most : INT_MAX);
    while (count < 0 && errno == EINTR);
    *got = count > 0 ? (size_t)count : 0;
    return count < 0 ? last_failure() : DISK_OK;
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

/* Links are followed by hand, because realpath fails on one whose target is still to be made. */
disk_result wits_system_resolve(const char *path, text *target)
{
    char link[PATH_MAX];
    wits_text_add_bytes(target, path, strlen(path));
    for (int followed = 0; followed < MOST_LINKS && !target->failed; followed++) {
        ssize_t length = readlink(target->characters, link, sizeof link);
        if (length <= 0)
            return DISK_OK;
        target->length = link[0] == '/' ? 0 : disk_name_at(target->characters);
        wits_text_add_bytes(target, link, (size_t)length);
    }
    return target->failed ? DISK_OUT_OF_MEMORY : DISK_MISSING;
}

disk_result wits_system_create(disk_draft *draft, bool *is_taken)
{
    struct stat old;
    bool exists = stat(draft->target.characters, &old) == 0;
    mode_t mode = exists ? old.st_mode & 0777 : 0666;
    int file = draft->file.descriptor = open(draft->temporary.characters, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    *is_taken = file < 0 && errno == EEXIST;
    if (file < 0)
        return last_failure();
    /* The umask has narrowed the mode. Not every user may keep the owner, and not every file system has a mode. */
    if (exists && fchown(file, old.st_uid, old.st_gid) != 0)
        (void)!fchown(file, (uid_t)-1, old.st_gid);
    if (exists)
        fchmod(file, mode);
    return DISK_OK;
}

disk_result wits_system_flush(disk_file file)
{
    return fsync(file.descriptor) == 0 || errno == EINVAL ? DISK_OK : last_failure();
}

/* A rename is on the disk only once its folder is. A folder that may be written but not read cannot be flushed. */
disk_result wits_system_rename(disk_draft *draft)
{
    char *path = draft->target.characters;
    if (rename(draft->temporary.characters, path) != 0)
        return last_failure();
    path[disk_name_at(path)] = '\0';
    disk_file folder = {.descriptor = open(*path ? path : ".", O_RDONLY | O_CLOEXEC)};
    if (folder.descriptor < 0)
        return DISK_OK;
    disk_result result = wits_system_flush(folder);
    close(folder.descriptor);
    return result;
}

void wits_system_delete(heap *memory, const char *path)
{
    (void)memory;
    unlink(path);
}

unsigned long wits_system_process_id(void)
{
    return (unsigned long)getpid();
}

FILE *wits_system_stream_of(disk_file file)
{
    FILE *stream = fdopen(file.descriptor, "w+b");
    if (!stream)
        close(file.descriptor);
    return stream;
}

FILE *wits_system_scratch_stream(void)
{
    return tmpfile();
}

#endif
