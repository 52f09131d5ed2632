/* The processor's counter, and callgrind in its place. */
#include "benchmarks/tick/counting.h"

#include "helpers/folder.h"

#include <linux/perf_event.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#if HAS_CALLGRIND
#include <valgrind/callgrind.h>
#else
#define RUNNING_ON_VALGRIND 0
#define CALLGRIND_START_INSTRUMENTATION (void)0
#define CALLGRIND_STOP_INSTRUMENTATION (void)0
#define CALLGRIND_TOGGLE_COLLECT (void)0
#endif

extern char **environ;

static int counter = -1;

bool counting_is_watched(void)
{
    return RUNNING_ON_VALGRIND;
}

bool counting_begin(void)
{
    struct perf_event_attr wanted = {.type = PERF_TYPE_HARDWARE,
                                     .size = sizeof wanted,
                                     .config = PERF_COUNT_HW_INSTRUCTIONS,
                                     .disabled = 1,
                                     .exclude_kernel = 1,
                                     .exclude_hv = 1};
    CALLGRIND_START_INSTRUMENTATION;
    return counting_is_watched() || (counter = (int)syscall(SYS_perf_event_open, &wanted, 0, -1, -1, 0)) >= 0;
}

void counting_switch(bool on)
{
    if (counter >= 0)
        ioctl(counter, on ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE, 0);
    else
        CALLGRIND_TOGGLE_COLLECT;
}

uint64_t counting_end(void)
{
    uint64_t total = 0;
    CALLGRIND_STOP_INSTRUMENTATION;
    if (counter < 0)
        return 0;
    bool was_read = read(counter, &total, sizeof total) == sizeof total;
    close(counter);
    counter = -1;
    return was_read ? total : 0;
}

static uint64_t read_total(const char *path)
{
    static const char label[] = "totals:";
    char line[1024];
    uint64_t total = 0;
    FILE *file = fopen(path, "r");
    while (file && fgets(line, sizeof line, file))
        if (strncmp(line, label, strlen(label)) == 0)
            total = strtoull(line + strlen(label), NULL, 10);
    if (file)
        fclose(file);
    return total;
}

uint64_t counting_by_callgrind(const char *first, const char *second)
{
    char self[1024] = "";
    char output[1100];
    if (readlink("/proc/self/exe", self, sizeof self - 1) < 0 || !HAS_CALLGRIND)
        return 0;
    scratch_folder folder;
    folder_create(&folder);
    snprintf(output, sizeof output, "--callgrind-out-file=%s", folder_path(&folder, "counts"));
    char *words[] = {"valgrind", "--quiet", "--tool=callgrind", "--instr-atstart=no", "--collect-atstart=no",
                     output,     self,      (char *)first,      (char *)second,       NULL};
    pid_t child;
    int status = -1;
    if (posix_spawnp(&child, words[0], NULL, NULL, words, environ) == 0)
        waitpid(child, &status, 0);
    uint64_t total = status == 0 ? read_total(folder_path(&folder, "counts")) : 0;
    folder_delete(&folder);
    return total;
}
