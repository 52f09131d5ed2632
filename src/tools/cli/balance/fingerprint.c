/* Hashing files and folders of scripts, with FNV-1a. */
#include "cli/balance/fingerprint.h"

#include "cli/balance/system.h"

#include <ctype.h>
#include <string.h>

static const uint64_t empty_hash = UINT64_C(0xCBF29CE484222325);

static uint64_t with_byte(uint64_t hash, int byte)
{
    return (hash ^ (unsigned char)byte) * UINT64_C(0x100000001B3);
}

/* Closes the file. CR and CRLF count as LF. */
static uint64_t with_content(uint64_t hash, FILE *file)
{
    char block[4096];
    char last = '\0';
    bool is_start = true;
    for (size_t length; file && (length = fread(block, 1, sizeof block, file)) > 0; is_start = false) {
        size_t i = is_start && length >= 3 && memcmp(block, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
        for (; i < length; last = block[i++])
            if (block[i] != '\n' || last != '\r')
                hash = with_byte(hash, block[i] == '\r' ? '\n' : block[i]);
    }
    if (file)
        fclose(file);
    return with_byte(hash, 0);
}

uint64_t fingerprint_file(const char *path)
{
    return with_content(empty_hash, fopen(path, "rb"));
}

uint64_t fingerprint_scenario(const char *scenario, const char *level)
{
    char inside[MOST_PATH];
    snprintf(inside, sizeof inside, "%s/scenario.lua", scenario);
    FILE *file = fopen(inside, "rb");
    return with_content(fingerprint_file(level), file ? file : fopen(scenario, "rb"));
}

/* ---- Scripts ---- */

typedef struct open_folder {
    const struct open_folder *parent;
    const char *path;
    uint64_t identity;
    uint64_t prefix; /* the hash of its path below the root */
    uint64_t sum;    /* of its scripts' hashes, since a folder is listed in no set order */
} open_folder;

static bool is_script(const char *name)
{
    const char *ending = strrchr(name, '.');
    return !strchr("#~", name[0]) && ending && strlen(ending) == 4 && tolower((unsigned char)ending[1]) == 'l' &&
           tolower((unsigned char)ending[2]) == 'u' && tolower((unsigned char)ending[3]) == 'a';
}

static void add_entry(void *user, const char *name)
{
    open_folder *folder = user;
    char path[MOST_PATH];
    if (name[0] == '.' || snprintf(path, sizeof path, "%s/%s", folder->path, name) >= (int)sizeof path)
        return;
    uint64_t hash = folder->prefix;
    for (const char *letter = name; *letter; letter++)
        hash = with_byte(hash, *letter);
    hash = with_byte(hash, '/');
    path_facts facts = system_inspect(path);
    if (facts.is_file && is_script(name))
        folder->sum += with_content(hash, system_open_script(path));
    /* A link may lead back to a folder that is being read. */
    for (const open_folder *above = folder; above && facts.is_folder; above = above->parent)
        facts.is_folder = above->identity != facts.identity;
    if (facts.is_folder) {
        open_folder inner = {folder, path, facts.identity, hash, 0};
        system_list(path, add_entry, &inner);
        folder->sum += inner.sum;
    }
}

uint64_t fingerprint_scripts(const char *root)
{
    path_facts facts = system_inspect(root);
    if (!facts.is_folder)
        return with_content(empty_hash, system_open_script(root));
    open_folder folder = {NULL, root, facts.identity, empty_hash, 0};
    system_list(root, add_entry, &folder);
    return folder.sum;
}
