/* A whole game: an unarmed guard, a rifle on the floor, and an intruder. Nobody tells the guard what to do. */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <wits/wits.h>

int main(void)
{
    wits_config config = wits_default_config();
    config.scripts = "ai"; /* a folder of Lua */
    config.watch = true;   /* reload it on save */
    wits_error error;
    wits_runtime *ai = wits_create(&config, &error);
    if (!ai) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    wits_object_def def = wits_default_object_def();
    def.character = "soldier";
    def.team = "guards";
    wits_id guard = wits_add_agent(ai, &def);

    def = wits_default_object_def();
    def.kind = "weapon";
    def.position = wits_vec(4, 1, 0);
    wits_add_place(ai, &def);

    def = wits_default_object_def();
    def.team = "intruders";
    def.position = wits_vec(24, 0, 0);
    wits_add_entity(ai, &def);

    wits_vec3 at = {0, 0, 0}, to = at;
    wits_id walk = WITS_NONE; /* the move command that is running */
    for (bool fired = false; !fired && wits_time(ai) < 10;) {
        double dx = to.x - at.x, dy = to.y - at.y, left = hypot(dx, dy);
        if (walk && left > 0.1) {
            at = wits_vec(at.x + 0.05 * dx / left, at.y + 0.05 * dy / left, 0);
            wits_set_pose(ai, guard, at, wits_vec(dx, dy, 0));
        } else if (walk) {
            wits_finish(ai, walk, true);
            walk = WITS_NONE;
        }

        wits_tick(ai, 1.0 / 60);

        for (const wits_event *event; (event = wits_next_event(ai));) {
            if (event->type == WITS_EVENT_MOVE) {
                walk = event->command;
                to = event->position;
            } else if (event->type == WITS_EVENT_CANCEL && event->command == walk) {
                walk = WITS_NONE;
            } else if (event->type == WITS_EVENT_ANIMATE || event->type == WITS_EVENT_USE) {
                fired = event->name && strcmp(event->name, "fire") == 0;
                wits_finish(ai, event->command, true); /* a real game answers when the clip ends */
            } else if (event->type == WITS_EVENT_ACTION_START || event->type == WITS_EVENT_BARK) {
                printf("%.1f s: %s\n", event->time, event->text ? event->text : event->name);
            }
        }
    }
    wits_destroy(ai);
    return 0;
}
