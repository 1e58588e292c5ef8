// The header from C++: a host that moves its own units, and owns each sort of handle.

#include "arena.h"

#include <cmath>
#include <memory>
#include <vector>

namespace {

using Battle = std::unique_ptr<ManipleBattle, decltype(&maniple_battle_free)>;

struct Bytes : ManipleBytes {
    Bytes() { data = nullptr, length = 0; }
    Bytes(const Bytes &) = delete;
    Bytes &operator=(const Bytes &) = delete;
    ~Bytes() { maniple_bytes_free(this); }
};

void walk(ManipleBattle *battle, float seconds) {
    ManipleColumns units;
    check(maniple_battle_columns(battle, &units));
    std::vector<float> x(units.x, units.x + units.count), y(units.y, units.y + units.count);
    std::vector<ManipleIntent> intents(units.count);
    size_t count;
    check(maniple_battle_intents(battle, intents.data(), intents.size(), &count));
    intents.resize(count);
    for (const ManipleIntent &intent : intents) {
        if (intent.motion == MANIPLE_MOTION_APPROACH) {
            x[intent.row] += std::copysign(intent.speed * seconds, intent.position.x - x[intent.row]);
        }
    }
    check(maniple_battle_set_positions(battle, x.data(), y.data(), x.size()));
}

void the_host_walks_and_vetoes() {
    Arena arena = open_arena();
    ManiplePlacement far = {arena.archer, {-4, 0}};
    check(maniple_battle_teleport(arena.battle, &far, 1));
    check(maniple_battle_set_mover_of_all(arena.battle, MANIPLE_MOVER_HOST));
    run_ticks(arena.battle, 20);
    REQUIRE(state_of(arena.battle, arena.archer).position.x == -4);

    bool walled = true;
    auto veto = [](void *wall, ManipleLineOfFire *lines, size_t count) {
        REQUIRE(count == 1 && lines->to.x == 5);
        lines->vetoed = *static_cast<bool *>(wall);
    };
    ManipleFireHook hook = {&walled, veto};
    check(maniple_battle_set_fire_hook(arena.battle, &hook));
    for (int tick = 0; tick < 40; tick++) {
        walk(arena.battle, 0.1f);
        run_ticks(arena.battle, 1);
    }
    // Its range of 6 is between edges, and each radius is a half.
    REQUIRE(std::fabs(state_of(arena.battle, arena.archer).position.x + 2) < 0.41f);
    REQUIRE(state_of(arena.battle, arena.dummy).health == 1000);
    walled = false;
    run_ticks(arena.battle, 12);
    REQUIRE(state_of(arena.battle, arena.dummy).health == 990);
    close_arena(&arena);
}

void the_host_walks_before_each_tick_that_falls_due() {
    Arena arena = open_arena();
    ManipleOrder west = {MANIPLE_ORDER_KIND_MOVE, {-50, 0}, {0, 0}};
    check(maniple_battle_set_mover_of_all(arena.battle, MANIPLE_MOVER_HOST));
    check(maniple_battle_order(arena.battle, &arena.archer, 1, &west));
    run_ticks(arena.battle, 1);
    float blend = 0;
    for (float seconds : {0.025f, 0.0f, 0.5f, 0.525f}) {
        uint32_t ticks;
        check(maniple_battle_ticks_due(arena.battle, seconds, &ticks, &blend));
        for (; ticks > 0; ticks--) {
            walk(arena.battle, 0.1f);
            run_ticks(arena.battle, 1);
        }
    }
    // Ten and a half ticks have passed, at 2 a second.
    REQUIRE(std::fabs(state_of(arena.battle, arena.archer).position.x + 2) < 1e-4f && std::fabs(blend - 0.5f) < 1e-4f);
    close_arena(&arena);
}

void files_load_with_their_includes() {
    ManipleRules *rules;
    check(maniple_rules_from_file("duel.toml", &rules));
    uint32_t rate;
    check(maniple_rules_tick_rate(rules, &rate));
    check(maniple_rules_free(rules));

    ManipleConfig config{};
    ManipleBattle *made;
    check(maniple_battle_from_scenario_file("duel.toml", 6, &config, &made));
    Battle battle(made, maniple_battle_free);
    ManipleColumns units;
    check(maniple_battle_columns(battle.get(), &units));
    REQUIRE(rate == 10 && units.count == 6);
}

void saves_replays_and_replicas_agree() {
    Arena arena = open_arena();
    Bytes save, replay, update;
    check(maniple_battle_save(arena.battle, &save));
    check(maniple_battle_start_recording(arena.battle, 10));
    run_ticks(arena.battle, 25);
    check(maniple_battle_stop_recording(arena.battle, &replay));
    uint64_t checksum = checksum_of(arena.battle);

    check(maniple_battle_load(arena.battle, save.data, save.length));
    REQUIRE(checksum_of(arena.battle) != checksum);
    run_ticks(arena.battle, 25);
    REQUIRE(checksum_of(arena.battle) == checksum);

    ManipleConfig config{};
    ManipleBattle *made;
    check(maniple_battle_from_replay(replay.data, replay.length, &config, &made));
    Battle playback(made, maniple_battle_free);
    check(maniple_replay_seek(playback.get(), 25));
    REQUIRE(checksum_of(playback.get()) == checksum);
    REQUIRE(maniple_battle_step(playback.get()) == MANIPLE_STATUS_REFUSED);

    ManipleFeed *feed;
    check(maniple_feed_new(arena.battle, MANIPLE_NO_ID, &feed));
    check(maniple_feed_update(feed, arena.battle, &update));
    check(maniple_feed_free(feed));
    check(maniple_battle_new_replica(arena.rules, &made));
    Battle replica(made, maniple_battle_free);
    check(maniple_replica_apply(replica.get(), update.data, update.length));
    REQUIRE(state_of(replica.get(), arena.dummy).health == state_of(arena.battle, arena.dummy).health);
    close_arena(&arena);
}

} // namespace

int main() {
    the_host_walks_and_vetoes();
    the_host_walks_before_each_tick_that_falls_due();
    files_load_with_their_includes();
    saves_replays_and_replicas_agree();
    return EXIT_SUCCESS;
}
