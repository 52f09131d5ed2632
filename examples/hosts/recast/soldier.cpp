#include "soldier.h"

#include <string_view>
#include <utility>

namespace
{

constexpr double walking_speed = 1.6, running_speed = 4.2, dodging_speed = 5; /* metres a second */

/* In seconds. An unknown animation gets a short time, so that scripts can use one before the art exists. */
double clip_length(std::string_view name)
{
    constexpr std::pair<std::string_view, double> clips[] = {
        {"fire", 0.5}, {"suppress", 1}, {"blind_fire", 0.8}, {"reload", 1.6}, {"melee", 0.7}, {"look", 0.6},
    };
    for (const auto &[known, seconds] : clips)
        if (known == name)
            return seconds;
    return 0.3;
}

void take_stance(wits_runtime *ai, soldier &man, std::string_view stance)
{
    man.crouched = stance == "crouch";
    wits_set_stance(ai, man.id, man.crouched ? "crouch" : "stand");
}

void turn_toward(soldier &man, vec3 point)
{
    const vec3 way = flat(point - man.position);
    if (length(way) > 0.01)
        man.facing = unit(way);
}

double metres_left(const soldier &man)
{
    double metres = 0;
    for (size_t i = 1; i < man.walking.corners.size(); i++)
        metres += length(man.walking.corners[i] - man.walking.corners[i - 1]);
    return metres + length(man.walking.corners.back() - man.position);
}

void keep_walking(wits_runtime *ai, const navigation &mesh, soldier &man, double seconds)
{
    std::vector<vec3> &corners = man.walking.corners;
    const double stride = man.walking.speed * seconds;
    while (!corners.empty() && length(flat(corners.back() - man.position)) <= stride) {
        man.position = corners.back();
        corners.pop_back();
    }
    /* `within` is measured along the path. Measured in a straight line, the soldier could stop on the floor below. */
    if (corners.empty() || metres_left(man) <= man.walking.within) {
        wits_finish(ai, std::exchange(man.walking, {}).command, true);
        return;
    }
    turn_toward(man, man.walking.face.value_or(corners.back()));
    man.position = mesh.slide(man.position, man.position + unit(flat(corners.back() - man.position)) * stride);
}

} // namespace

box hit_box(const soldier &man)
{
    constexpr double half = 0.25;
    return {man.position - vec3{half, 0, half}, man.position + vec3{half, man.crouched ? 1.1 : 1.8, half}};
}

void start_walk(wits_runtime *ai, const navigation &mesh, soldier &man, const wits_event &move)
{
    const std::vector<vec3> corners = mesh.route(man.position, move.position);
    if (corners.empty()) {
        wits_finish_with(ai, move.command, false, wits_string("no route"));
        return;
    }
    const std::string_view pace = wits_to_string(wits_table_get(move.values, "pace"), "walk");
    man.walking = {move.command,
                   {corners.rbegin(), corners.rend()},
                   pace == "run" ? running_speed : walking_speed,
                   wits_to_number(wits_table_get(move.values, "within"), 0),
                   std::nullopt};
    if (const wits_value face = wits_table_get(move.values, "face"); face.type == WITS_VECTOR)
        man.walking.face = face.as.vector;
    take_stance(ai, man, wits_to_string(wits_table_get(move.values, "stance"), "stand"));
}

void start_animation(wits_runtime *ai, soldier &man, const wits_event &command)
{
    if (man.playing.command) /* Wits cancels one move before it gives another, but leaves animations to the game */
        wits_finish_with(ai, man.playing.command, false, wits_string("another animation took its place"));
    const char *name = command.type == WITS_EVENT_USE ? "use" : command.name;
    man.playing = {command.command, name, wits_to_number(wits_table_get(command.values, "seconds"), clip_length(name)),
                   wits_to_vector(wits_table_get(command.values, "aim"), man.position + man.facing),
                   wits_to_id(wits_table_get(command.values, "target"))};
    if (man.playing.name == "stand" || man.playing.name == "crouch")
        take_stance(ai, man, name);
}

void cancel(soldier &man, wits_id command)
{
    if (man.walking.command == command)
        man.walking = {};
    if (man.playing.command == command)
        man.playing = {};
}

std::optional<animation> advance(wits_runtime *ai, const navigation &mesh, soldier &man, double seconds)
{
    if (man.walking.command)
        keep_walking(ai, mesh, man, seconds);
    if (!man.playing.command)
        return std::nullopt;
    turn_toward(man, man.playing.aim);
    if (man.playing.name == "dodge")
        man.position =
            mesh.slide(man.position, man.position + vec3{man.facing.z, 0, -man.facing.x} * dodging_speed * seconds);
    man.playing.seconds_left -= seconds;
    if (man.playing.seconds_left > 0)
        return std::nullopt;
    return std::exchange(man.playing, {});
}
