/* Editing an input in place. */
#include "fuzz/harness.h"

#include <stdlib.h>

void draft_replace(draft *input, size_t start, size_t end, const void *bytes, size_t length)
{
    size_t total = input->length - (end - start) + length;
    uint8_t *copy = total <= input->capacity ? malloc(length + 1) : NULL;
    if (!copy)
        return;
    memcpy(copy, bytes, length);
    memmove(input->bytes + start + length, input->bytes + end, input->length - end);
    memcpy(input->bytes + start, copy, length);
    input->length = total;
    free(copy);
}
