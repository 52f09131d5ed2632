/* Saving and loading the scene: the time, the objects, and what is on its way out of the core. */
#ifndef WITS_BASE_SCENE_SAVING_H
#define WITS_BASE_SCENE_SAVING_H

#include "core/base/document.h"
#include "core/base/scene.h"

/* Here and in every system, loading fills a new one, which can be disposed of even if the load stops partway. */
void wits_scene_serialize(scene_state *scene, archive *io);

/* Some slots of an array of `count`, such as the free ones, in their order. Loading checks that each `belongs` and is
 * listed once, and leaves room to list every slot. */
void wits_serialize_slots(archive *io, unsigned field, slot_list *slots, uint32_t count,
                          bool (*belongs)(const void *owner, uint32_t slot), const void *owner);

#endif
