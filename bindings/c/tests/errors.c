// Bad arguments give an error that names the cause, and change nothing.

#include "arena.h"

#include <math.h>

static Arena arena;

#define REFUSED(status, words, call)                                                                                   \
    do {                                                                                                               \
        uint64_t before = checksum_of(arena.battle);                                                                   \
        REQUIRE((call) == MANIPLE_STATUS_##status);                                                                    \
        REQUIRE(strstr(maniple_last_error(), (words)) != NULL);                                                        \
        REQUIRE(checksum_of(arena.battle) == before);                                                                  \
    } while (0)

static void null_pointers(void) {
    ManipleOrder hold = {.kind = MANIPLE_ORDER_KIND_HOLD};
    ManipleSource source = {.modifier_count = 1};
    ManipleBattle *made = arena.battle;
    uint16_t id;
    size_t count;
    REFUSED(NULL_POINTER, "`battle`", maniple_battle_step(NULL));
    REFUSED(NULL_POINTER, "`units`", maniple_battle_order(arena.battle, NULL, 1, &hold));
    REFUSED(NULL_POINTER, "`order`", maniple_battle_order(arena.battle, &arena.archer, 1, NULL));
    REFUSED(NULL_POINTER, "`columns`", maniple_battle_columns(arena.battle, NULL));
    REFUSED(NULL_POINTER, "`name`", maniple_rules_find(arena.rules, MANIPLE_SORT_KIND, NULL, &id));
    REFUSED(NULL_POINTER, "`modifiers`", maniple_battle_set_source(arena.battle, &arena.archer, 1, "a", &source));
    REFUSED(NULL_POINTER, "`buffer`", maniple_unit_abilities(arena.battle, arena.archer, NULL, 4, &count));
    REFUSED(NULL_POINTER, "`config`", maniple_battle_new(arena.rules, NULL, &made));
    REQUIRE(made == NULL);

    check(maniple_battle_order(arena.battle, NULL, 0, &hold));
    check(maniple_battle_free(NULL));
    check(maniple_rules_free(NULL));
    check(maniple_snapshot_free(NULL));
}

static void stale_and_unknown_ids(void) {
    ManipleUnitId gone = add_unit(&arena, "dummy", "blue", 50), invented = {UINT32_MAX, UINT32_MAX};
    ManipleUnitId some_gone[] = {arena.dummy, gone};
    ManipleDamage damage = {.amount = 10};
    ManipleSpawn spawn = {.faction = 256};
    ManipleUnitState state;
    uint16_t id;
    check(maniple_battle_despawn(arena.battle, &gone, 1));
    REQUIRE(add_unit(&arena, "dummy", "blue", 50).index == gone.index);

    REFUSED(STALE_UNIT, "stale", maniple_unit_state(arena.battle, gone, &state));
    REFUSED(STALE_UNIT, "stale", maniple_unit_state(arena.battle, invented, &state));
    REFUSED(STALE_UNIT, "stale", maniple_battle_damage(arena.battle, some_gone, 2, &damage));
    REFUSED(UNKNOWN_DEFINITION, "FactionId 256", maniple_battle_spawn(arena.battle, &spawn, 1, NULL));
    REFUSED(UNKNOWN_DEFINITION, "ItemId", maniple_battle_equip(arena.battle, &arena.archer, 1, MANIPLE_NO_ID));
    REFUSED(UNKNOWN_DEFINITION, "archer", maniple_rules_find(arena.rules, MANIPLE_SORT_KIND, "archr", &id));
}

static void wrong_lengths(void) {
    const float one[] = {0};
    const uint8_t cells[5] = {0};
    ManipleSightMask ragged = {.cell_size = 1, .columns = 2, .seen = cells, .count = 5};
    ManipleArea all = {.reach = 100};
    ManipleSelection anyone = {0};
    size_t count;
    REFUSED(WRONG_LENGTH, "1 items", maniple_battle_set_positions(arena.battle, one, one, 1));
    REFUSED(WRONG_LENGTH, "0 items", maniple_battle_set_facings(arena.battle, NULL, NULL, 0));
    REFUSED(WRONG_LENGTH, "`units`", maniple_battle_despawn(arena.battle, &arena.archer, (size_t)-1));
    REFUSED(WRONG_LENGTH, "5", maniple_battle_set_sight(arena.battle, 0, &ragged));

    // On the heap, so that valgrind would see a write past the end.
    ManipleUnitId *room = malloc(sizeof *room);
    REQUIRE(room != NULL);
    REFUSED(BUFFER_TOO_SMALL, "room for 1", maniple_battle_within(arena.battle, &all, &anyone, room, 1, &count));
    REQUIRE(count == 3 && room->index == arena.archer.index);
    free(room);
}

static void values_out_of_range(void) {
    ManipleOrder order = {.kind = 99}, other = {.kind = MANIPLE_ORDER_KIND_OTHER};
    ManipleOrder nowhere = {.kind = MANIPLE_ORDER_KIND_MOVE, .point = {NAN, 0}};
    ManipleDamage damage = {.amount = 1, .channel = UINT32_MAX};
    ManipleCast cast = {.unit = arena.archer, .target = {.kind = 4}};
    ManipleConfig config = {.threads = 100000};
    ManipleBattle *made;
    size_t count;
    REFUSED(INVALID_ARGUMENT, "99 is not a valid OrderKind", maniple_battle_order(arena.battle, NULL, 0, &order));
    REFUSED(INVALID_ARGUMENT, "OrderKind", maniple_battle_order(arena.battle, &arena.archer, 1, &other));
    REFUSED(INVALID_ARGUMENT, "Channel", maniple_battle_damage(arena.battle, &arena.dummy, 1, &damage));
    REFUSED(INVALID_ARGUMENT, "TargetKind", maniple_battle_cast(arena.battle, &cast, 1, NULL));
    REFUSED(INVALID_ARGUMENT, "Relation", maniple_battle_set_relation(arena.battle, 0, 1, 3));
    REFUSED(INVALID_ARGUMENT, "Mover", maniple_battle_set_mover_of_all(arena.battle, 2));
    REFUSED(INVALID_ARGUMENT, "Sort", maniple_rules_count(arena.rules, 1000, &count));
    REFUSED(INVALID_ARGUMENT, "0x80000000", maniple_battle_subscribe(arena.battle, 1u << 31));
    REFUSED(INVALID_ARGUMENT, "NaN", maniple_battle_order(arena.battle, &arena.archer, 1, &nowhere));
    REFUSED(INVALID_ARGUMENT, "-1", maniple_battle_advance(arena.battle, -1, NULL));
    REFUSED(INVALID_ARGUMENT, "100000", maniple_battle_new(arena.rules, &config, &made));
    REFUSED(INVALID_ARGUMENT, "brawl", maniple_battle_from_workload("picnic", 10, &config, &made));
}

static void bad_text_and_bytes(void) {
    ManipleRules *made;
    ManipleBytes save;
    REFUSED(INVALID_RULES, "line 2", maniple_rules_from_toml("\nunits.a.raduis = 1", 19, &made));
    REFUSED(INVALID_ARGUMENT, "UTF-8", maniple_rules_from_toml("\xff", 1, &made));
    REFUSED(INVALID_RULES, "missing.toml", maniple_rules_from_file("missing.toml", &made));

    check(maniple_battle_save(arena.battle, &save));
    REFUSED(INVALID_DATA, "cut short", maniple_battle_load(arena.battle, save.data, save.length - 1));
    REFUSED(INVALID_DATA, "not a Maniple", maniple_battle_apply(arena.battle, save.data, save.length, NULL));
    check(maniple_bytes_free(&save));
    check(maniple_bytes_free(&save));
    REFUSED(REFUSED, "no draft", maniple_battle_end_draft(arena.battle, &save));
    REFUSED(REFUSED, "not dead", maniple_battle_revive(arena.battle, &arena.archer, 1, 1));
}

static void meddle(void *calls, const ManipleHit *hits, size_t count) {
    REQUIRE(count == 1 && state_of(arena.battle, hits->unit.id).health == 990);
    REQUIRE(maniple_battle_step(arena.battle) == MANIPLE_STATUS_BUSY);
    REQUIRE(maniple_battle_despawn(arena.battle, &arena.dummy, 1) == MANIPLE_STATUS_BUSY);
    REQUIRE(maniple_battle_free(arena.battle) == MANIPLE_STATUS_BUSY);
    ++*(int *)calls;
}

static void a_hook_can_only_read_units(void) {
    int calls = 0;
    ManipleDamageHook hook = {.context = &calls, .after_taking = meddle};
    ManipleDamage damage = {.amount = 10};
    check(maniple_battle_add_hook(arena.battle, &hook));
    check(maniple_battle_damage(arena.battle, &arena.dummy, 1, &damage));
    check(maniple_battle_clear_hooks(arena.battle));
    REQUIRE(calls == 1);
}

int main(void) {
    REQUIRE(strcmp(maniple_last_error(), "") == 0);
    arena = open_arena();
    null_pointers();
    stale_and_unknown_ids();
    wrong_lengths();
    values_out_of_range();
    bad_text_and_bytes();
    a_hook_can_only_read_units();
    close_arena(&arena);
    return EXIT_SUCCESS;
}
