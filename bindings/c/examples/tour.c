// A knight hunts down a sentry, with a hook, a rollback and a command sent as bytes on the way. It prints:
//
//     a knight walks from x = 0.0
//     the move came as bytes, and 0 commands were refused
//     unit 42 fell at x = 10
//     after the rollback it stands at x = 0.0 again

#include "support.h"

#include <inttypes.h>

static const char RULES[] = "factions = { red = {}, blue = {} }\n"
                            "[units.knight]\n"
                            "move_speed = 3\n"
                            "pools.health.max = 100\n"
                            "weapons = [{ damage = [20, 30] }]\n";

// Whoever strikes eastward has the sun behind them.
static void with_the_sun(void *battle, ManiplePendingHit *hits, size_t count) {
    for (size_t i = 0; i < count; i++) {
        ManipleUnitState attacker;
        if (maniple_unit_state(battle, hits[i].attacker, &attacker) == MANIPLE_STATUS_OK && attacker.facing.x > 0) {
            hits[i].scale = 2;
        }
    }
}

static void draw(uint64_t entity, float x, float y) {
    // A game would place the entity's sprite here.
    (void)entity, (void)x, (void)y;
}

static void frame(ManipleBattle *battle, float seconds) {
    float blend;
    check(maniple_battle_advance(battle, seconds, &blend));

    ManipleEvents events;
    check(maniple_battle_events(battle, &events));
    for (size_t i = 0; i < events.death_count; i++) {
        printf("unit %" PRIu64 " fell at x = %.0f\n", events.deaths[i].unit.user_data, events.deaths[i].position.x);
    }

    ManipleColumns units;
    check(maniple_battle_columns(battle, &units));
    for (size_t row = 0; row < units.count; row++) {
        float x = units.x[row] - units.step_x[row] * (1 - blend), y = units.y[row] - units.step_y[row] * (1 - blend);
        draw(units.user_data[row], x, y);
    }
}

static void order_by_lockstep(ManipleBattle *battle, ManipleUnitId unit) {
    ManipleBytes turn;
    ManipleOrder order = {.kind = MANIPLE_ORDER_KIND_ATTACK_MOVE, .point = {20, 0}};
    check(maniple_battle_begin_draft(battle));
    check(maniple_battle_order(battle, &unit, 1, &order));
    check(maniple_battle_end_draft(battle, &turn));

    // Send the bytes. On the agreed tick every peer, this one too, applies every player's in the same order.
    size_t refused;
    check(maniple_battle_apply(battle, turn.data, turn.length, &refused));
    check(maniple_bytes_free(&turn));
    printf("the move came as bytes, and %zu commands were refused\n", refused);
}

static float x_of(const ManipleBattle *battle, ManipleUnitId unit) {
    ManipleUnitState state;
    check(maniple_unit_state(battle, unit, &state));
    return state.position.x;
}

int main(void) {
    ManipleRules *rules;
    ManipleKindId knight;
    ManipleFactionId red, blue;
    check(maniple_rules_from_toml(RULES, strlen(RULES), &rules));
    check(maniple_rules_find(rules, MANIPLE_SORT_KIND, "knight", &knight));
    check(maniple_rules_find(rules, MANIPLE_SORT_FACTION, "red", &red));
    check(maniple_rules_find(rules, MANIPLE_SORT_FACTION, "blue", &blue));

    ManipleBattle *battle;
    ManipleConfig config = {.seed = 7, .events = MANIPLE_EVENT_KINDS_DEATHS};
    check(maniple_battle_new(rules, &config, &battle));
    check(maniple_rules_free(rules));

    ManipleUnitId ids[2];
    ManipleSpawn spawns[2] = {
        {.kind = knight, .faction = red, .order = {.kind = MANIPLE_ORDER_KIND_HUNT}},
        {.kind = knight, .faction = blue, .position = {10, 0}, .user_data = 42},
    };
    check(maniple_battle_spawn(battle, spawns, 2, ids));

    ManipleDamageHook hook = {.context = battle, .before_dealing = with_the_sun};
    check(maniple_battle_add_hook(battle, &hook));

    ManipleSnapshot *start;
    check(maniple_snapshot_new(&start));
    check(maniple_battle_snapshot(battle, start));

    printf("a knight walks from x = %.1f\n", x_of(battle, ids[0]));
    order_by_lockstep(battle, ids[0]);
    for (int frames = 0; frames < 600; frames++) {
        frame(battle, 1.0f / 60);
    }

    check(maniple_battle_rollback(battle, start));
    printf("after the rollback it stands at x = %.1f again\n", x_of(battle, ids[0]));

    check(maniple_snapshot_free(start));
    check(maniple_battle_free(battle));
    return EXIT_SUCCESS;
}
