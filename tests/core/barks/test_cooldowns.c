/* A crowd's cooldowns, which are indexed, against a log of all that was ever said. */
#include "helpers/testing.h"

#include "core/barks/cooldowns.h"
#include "support/hash.h"

enum {
    SPEAKERS = 300,
    ROUNDS = 40,
    TRIES = 40,   /* in a round */
    COOLDOWN = 12 /* rounds */
};

typedef struct crowd {
    heap memory;
    scene_state scene;
    wits_id speakers[SPEAKERS];
    bark_occasion log[ROUNDS * TRIES];
    int said;
    random_stream random;
} crowd;

static wits_vec3 somewhere(crowd *people)
{
    double x = random_below(&people->random, 240) - 120.0;
    double depth = random_below(&people->random, 240) - 120.0;
    double height = random_below(&people->random, 3);
    return people->scene.objects.up.z != 0 ? wits_vec(x, depth, height) : wits_vec(x, height, depth);
}

static void stand_in(crowd *people, uint32_t index)
{
    object model = {.position = somewhere(people), .facing = {1, 0, 0}, .team = 1 + index % 2};
    assert_int_equal(wits_objects_add(&people->scene.objects, &model, &people->speakers[index]), WITS_OK);
}

static void shuffle_some(crowd *people)
{
    for (int i = 0; i < 30; i++) {
        uint32_t index = random_below(&people->random, SPEAKERS);
        object *body = objects_find(&people->scene.objects, people->speakers[index]);
        wits_objects_move(&people->scene.objects, body, somewhere(people), body->facing);
        if (i == 0) {
            wits_objects_remove(&people->scene.objects, body);
            stand_in(people, index);
        }
    }
}

static bool log_forbids(const crowd *people, const bark_settings *settings, const bark_occasion *now)
{
    bool forbids = false;
    for (const bark_occasion *then = people->log; then < people->log + people->said; then++) {
        const object *body = objects_find(&people->scene.objects, then->speaker);
        double distance = fmin(vec_distance(then->position, now->position),
                               body ? vec_distance(body->position, now->position) : INFINITY);
        const bool shared[] = {[BARK_EARSHOT] = then->team == now->team && distance <= settings->earshot,
                               [BARK_SPEAKER] = false,
                               [BARK_SQUAD] = now->squad && then->squad == now->squad,
                               [BARK_WORLD] = true};
        forbids |= then->time > now->time - COOLDOWN && (then->speaker == now->speaker || shared[settings->scope]);
    }
    return forbids;
}

/* Returns in how many rounds there was an index. */
static int chatter(bark_settings settings, wits_vec3 up)
{
    static crowd people;
    cooldowns past = {0};
    int indexed = 0;
    people = (crowd){.random = random_start(7, settings.scope)};
    wits_heap_init(&people.memory, NULL, NULL);
    wits_scene_init(&people.scene, &people.memory, up);
    perception *senses = wits_perception_create(&people.scene, 1);
    assert_non_null(senses);
    for (uint32_t i = 0; i < SPEAKERS; i++)
        stand_in(&people, i);
    for (uint32_t round = 1; round <= ROUNDS; round++) {
        shuffle_some(&people);
        for (int i = 0; i < TRIES; i++) {
            uint32_t index = random_below(&people.random, SPEAKERS);
            const object *body = objects_find(&people.scene.objects, people.speakers[index]);
            bark_occasion now = {body->id, index % 5 ? index / 3 : 0, body->team, body->position, round};
            bool cooling = wits_cooldowns_hold(&past, &people.scene.objects, senses, &settings, &now, round);
            assert_int_equal(cooling, log_forbids(&people, &settings, &now));
            if (cooling)
                continue;
            assert_true(array_reserve(&people.memory, &past.occasions, past.occasions.count + 1));
            wits_cooldowns_add(&past, &people.scene.objects, &settings, &now, round);
            people.log[people.said++] = now;
        }
        indexed += past.indexed_in == round;
    }
    wits_cooldowns_dispose(&people.memory, &past);
    wits_perception_destroy(senses);
    wits_scene_dispose(&people.scene);
    wits_heap_dispose(&people.memory);
    return indexed;
}

TEST(a_crowd_shares_the_cooldowns_that_the_log_says_it_does)
{
    static const bark_settings kinds[] = {{.scope = BARK_EARSHOT, .earshot = 15, .cooldown = COOLDOWN},
                                          {.scope = BARK_EARSHOT, .earshot = 0, .cooldown = COOLDOWN},
                                          {.scope = BARK_SPEAKER, .cooldown = COOLDOWN},
                                          {.scope = BARK_SQUAD, .cooldown = COOLDOWN}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        assert_true(chatter(kinds[i], wits_vec(0, 0, 1)) > ROUNDS / 2);
        assert_true(chatter(kinds[i], wits_vec(0, 1, 0)) > ROUNDS / 2);
    }
    chatter((bark_settings){.scope = BARK_WORLD, .cooldown = COOLDOWN}, wits_vec(0, 0, 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_crowd_shares_the_cooldowns_that_the_log_says_it_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
