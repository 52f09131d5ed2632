/* The life of the objects that scripts hold. A handle is closed after all that depend on it, and never inside a call
 * that uses it. */
#include "binding.h"

#include <stdlib.h>
#include <string.h>

void gd_free_scraps(gd_scrap **scraps)
{
    while (*scraps) {
        gd_scrap *scrap = *scraps;
        *scraps = scrap->next;
        wits_table_release(scrap->table);
        free(scrap);
    }
}

bool gd_is_busy(const gd_object *object)
{
    bool busy = object->calls > 0;
    /* A grid makes no callbacks, and may be shared by runtimes that know nothing of each other. */
    for (const gd_link *link = object->needs; link < object->needs + GD_MOST_NEEDS; link++)
        busy |= link->needed && link->needed->class != &gd_grid_class && gd_is_busy(link->needed);
    return busy;
}

void gd_release(gd_object *object)
{
    if (--object->users == 0 && !gd_is_busy(object))
        gd_close(object);
}

void gd_close_abandoned_dependents(gd_object *object)
{
    for (gd_link *link = object->dependents; link;) {
        /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): closing a dependent takes it off the list */
        if (link->dependent->users > 0 || gd_is_busy(link->dependent)) {
            link = link->next;
            continue;
        }
        gd_close(link->dependent);
        link = object->dependents;
    }
}

void gd_set_needs(gd_object *object, gd_object *const *needs, size_t count)
{
    gd_object *old[GD_MOST_NEEDS];
    for (size_t i = 0; i < GD_MOST_NEEDS; i++) {
        gd_link *link = &object->needs[i];
        old[i] = link->needed;
        for (gd_link **place = old[i] ? &old[i]->dependents : NULL; place && *place; place = &(*place)->next) {
            if (*place == link) {
                *place = link->next;
                break;
            }
        }
        *link = (gd_link){0};
        if (i < count) {
            *link = (gd_link){needs[i]->dependents, object, needs[i]};
            needs[i]->dependents = link;
            needs[i]->users++;
        }
    }
    for (size_t i = 0; i < GD_MOST_NEEDS; i++)
        if (old[i])
            gd_release(old[i]);
}

wits_status gd_close(gd_object *object)
{
    /* Dropping a Callable may run a script, which must find these objects busy or closed. */
    object->users++;
    object->calls++;
    while (object->dependents)
        gd_close(object->dependents->dependent); /* NOLINT(clang-analyzer-unix.Malloc): it leaves the list */
    gd_free_scraps(&object->answer);
    void *handle = object->handle;
    object->handle = NULL;
    wits_status status = handle && !object->borrowed ? object->class->close(handle) : WITS_OK;
    gd_set_needs(object, NULL, 0);
    while (object->slots) {
        gd_slot *slot = object->slots;
        object->slots = slot->next;
        gd_drop(&slot->callable);
        free(slot);
    }
    object->calls--;
    if (--object->users == 0)
        free(object);
    return status;
}

wits_runtime *gd_runtime_of(const gd_object *object)
{
    if (!object || !object->handle)
        return NULL;
    if (object->class == &gd_replay_class)
        return wits_replay_runtime(object->handle);
    return object->class == &gd_runtime_class ? object->handle : gd_runtime_of(object->needs[0].needed);
}

gd_slot *gd_find_slot(const gd_object *object, const char *name)
{
    gd_slot *slot = object->slots;
    while (slot && strcmp(slot->name, name) != 0)
        slot = slot->next;
    return slot;
}

variant gd_new_instance(gd_object *object)
{
    static const gd_function no_hooks[3];
    gd_text parent = gd_name("RefCounted"), name = gd_name(object->class->name);
    void *instance = godot.classdb_construct_object2(&parent);
    godot.object_set_instance(instance, &name, object);
    godot.object_set_instance_binding(instance, godot.library, object, no_hooks);
    object->users++;
    gd_drop_name(&parent);
    gd_drop_name(&name);

    const int64_t postinitialize = 0;
    variant made = gd_wrap(GD_OBJECT, (const void *)&instance);
    gd_send(&made, "notification", (variant[]){gd_integer(postinitialize)}, 1, NULL);
    return made;
}
