/* Finding the script files under a path. */
#include "cli/scripts.h"

#include "support/csv.h"
#include "support/disk.h"
#include "support/text.h"

#include <ctype.h>

enum {
    MOST_ENTRIES = 100000 /* the library refuses a folder with more */
};

typedef struct script_search {
    const char *planned;
    script_visit_fn visit;
    void *user;
    size_t root_length; /* with the slash after it */
    size_t entries;
    bool is_out_of_memory;
} script_search;

typedef struct open_folder {
    script_search *search;
    const struct open_folder *parent;
    const char *path;
    uint64_t identity;
} open_folder;

static bool is_script(const char *name)
{
    const char *ending = strrchr(name, '.');
    return !strchr("#~", name[0]) && ending && strlen(ending) == 4 && tolower((unsigned char)ending[1]) == 'l' &&
           tolower((unsigned char)ending[2]) == 'u' && tolower((unsigned char)ending[3]) == 'a';
}

static void enter(open_folder folder);

static bool visit_entry(void *user, const char *name)
{
    const open_folder *folder = user;
    script_search *search = folder->search;
    if (name[0] == '.')
        return true;
    text path = {0};
    wits_text_add(&path, "%s/%s", folder->path, name);
    search->is_out_of_memory |= path.failed;
    disk_entry entry = {0};
    wits_disk_inspect(NULL, text_string(&path), &entry);
    if (entry.is_folder && name != search->planned)
        enter((open_folder){search, folder, path.characters, entry.identity});
    else if ((is_script(name) ? entry.is_file || name == search->planned
                              : entry.is_file && wits_csv_is_sheet_name(name)) &&
             !path.failed)
        search->visit(search->user, path.characters, path.characters + search->root_length);
    wits_text_dispose(&path);
    return name == search->planned || ++search->entries <= MOST_ENTRIES;
}

static void enter(open_folder folder)
{
    /* A link may lead back to a folder that is being read. */
    for (const open_folder *above = folder.parent; above; above = above->parent)
        if (above->identity == folder.identity)
            return;
    wits_disk_list(NULL, folder.path, visit_entry, &folder);
    if (folder.search->planned)
        visit_entry(&folder, folder.search->planned);
}

bool scripts_visit(const char *root, const char *planned, script_visit_fn visit, void *user)
{
    script_search search = {planned, visit, user, strlen(root) + 1, 0, false};
    disk_entry entry = {0};
    wits_disk_inspect(NULL, root, &entry);
    if (entry.is_folder)
        enter((open_folder){&search, NULL, root, entry.identity});
    else
        visit(user, root, "");
    return !search.is_out_of_memory;
}
