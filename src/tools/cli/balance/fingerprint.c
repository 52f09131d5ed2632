/* Hashing copies of files, with FNV-1a. */
#include "cli/balance/fingerprint.h"

#include "support/hash.h"

#include <string.h>

/* CR and CRLF count as LF. */
static uint64_t with_text(uint64_t hash, const void *characters, size_t length)
{
    const unsigned char *letters = characters;
    unsigned char last = '\0';
    for (size_t i = length >= 3 && memcmp(characters, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; i < length; last = letters[i++])
        if (letters[i] != '\n' || last != '\r')
            hash = hash_byte(hash, letters[i] == '\r' ? '\n' : letters[i]);
    return hash_byte(hash, 0);
}

uint64_t fingerprint_files(const copies *files, size_t first, size_t end)
{
    uint64_t hash = HASH_START;
    for (size_t i = first; i < end; i++)
        hash = with_text(hash, files->items[i].content.items, files->items[i].content.count);
    return hash;
}

uint64_t fingerprint_scripts(const copies *scripts)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < scripts->count; i++) {
        const file_copy *each = &scripts->items[i];
        sum +=
            with_text(with_text(HASH_START, each->name, strlen(each->name)), each->content.items, each->content.count);
    }
    return sum;
}
