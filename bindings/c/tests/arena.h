// The fixture of the tests: a red archer at the origin, and a blue dummy within its range.

#ifndef MANIPLE_ARENA_H
#define MANIPLE_ARENA_H

#include "../examples/support.h"

typedef struct Arena {
    ManipleRules *rules;
    ManipleBattle *battle;
    ManipleUnitId archer, dummy;
} Arena;

static inline void require(bool holds, const char *claim, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: not so: %s\nthe last error was: %s\n", line, claim, maniple_last_error());
        exit(EXIT_FAILURE);
    }
}

#define REQUIRE(claim) require((claim), #claim, __LINE__)

static inline ManipleUnitId add_unit(const Arena *arena, const char *kind, const char *faction, float x) {
    ManipleUnitId id;
    static ManipleSpawn spawn; // Static, for zeros that C and C++ spell alike.
    spawn.kind = find(arena->rules, MANIPLE_SORT_KIND, kind);
    spawn.faction = find(arena->rules, MANIPLE_SORT_FACTION, faction);
    spawn.position.x = x;
    check(maniple_battle_spawn(arena->battle, &spawn, 1, &id));
    return id;
}

static inline Arena open_arena(void) {
    Arena made;
    ManipleConfig config = {7, 1, MANIPLE_EVENT_KINDS_HITS | MANIPLE_EVENT_KINDS_DEATHS, false};
    ManipleText toml = read_file("arena.toml");
    check(maniple_rules_from_toml(toml.data, toml.length, &made.rules));
    check(maniple_battle_new(made.rules, &config, &made.battle));
    made.archer = add_unit(&made, "archer", "red", 0);
    made.dummy = add_unit(&made, "dummy", "blue", 5);
    return made;
}

static inline void close_arena(const Arena *arena) {
    check(maniple_battle_free(arena->battle));
    check(maniple_rules_free(arena->rules));
}

static inline void run_ticks(ManipleBattle *battle, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        check(maniple_battle_step(battle));
    }
}

static inline ManipleUnitState state_of(const ManipleBattle *battle, ManipleUnitId unit) {
    ManipleUnitState state;
    check(maniple_unit_state(battle, unit, &state));
    return state;
}

#endif
