/* A soldier's body. It carries out at most one move and one animation at a time, and answers each when it ends. */
#ifndef RECAST_HOST_SOLDIER_H
#define RECAST_HOST_SOLDIER_H

#include "navigation.h"

#include <wits/wits.h>

#include <string>

constexpr int magazine = 12;

struct walk {
    wits_id command = WITS_NONE;
    std::vector<vec3> corners; /* the remaining corners, with the next one last */
    double speed = 0, within = 0;
    std::optional<vec3> face;
};

struct animation {
    wits_id command = WITS_NONE;
    std::string name;
    double seconds_left = 0;
    vec3 aim{};
    wits_id target = WITS_NONE;
};

struct soldier {
    wits_id id = WITS_NONE;
    std::string name, team;
    vec3 position{}, facing{};
    bool crouched = false;
    int health = 100, rounds = magazine;
    walk walking;
    animation playing;
};

box hit_box(const soldier &man);

void start_walk(wits_runtime *ai, const navigation &mesh, soldier &man, const wits_event &move);
void start_animation(wits_runtime *ai, soldier &man, const wits_event &command);
void cancel(soldier &man, wits_id command);

/* Moves and turns the soldier. Returns the animation that has just ended, for the caller to apply and answer. */
std::optional<animation> advance(wits_runtime *ai, const navigation &mesh, soldier &man, double seconds);

#endif
