/* Calling the `wits` command in a test. */
#include "tools/cli/console.h"

#include "cli/commands.h"
#include "helpers/testing.h"
#include "support/disk.h"

#include <stdlib.h>

static char *read_and_close(FILE *file)
{
    assert_non_null(file);
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    size_t size = (size_t)ftell(file);
    char *text = calloc(size + 1, 1);
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    assert_int_equal(fread(text, 1, size, file), size);
    fclose(file);
    return text;
}

char *console_read_file(const char *path)
{
    return read_and_close(fopen(path, "rb"));
}

printed console_run(const char *const *words)
{
    static char *texts[2];
    int count = 0;
    while (words[count])
        count++;
    FILE *streams[2];
    for (int i = 0; i < 2; i++)
        assert_int_equal(wits_disk_create_stream(NULL, NULL, &streams[i]), DISK_OK);
    exit_status status = commands_dispatch(count, words, streams[0], streams[1]);
    for (int i = 0; i < 2; i++) {
        free(texts[i]);
        texts[i] = read_and_close(streams[i]);
    }
    return (printed){(int)status, texts[0], texts[1]};
}
