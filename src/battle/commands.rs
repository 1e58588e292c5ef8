//! Every call that changes a battle, declared once. A line here gives the public method, its variant of [`Command`],
//! and its place in recordings. What the call does is the method `run_` and its name, in the file of its topic.
//!
//! `[T]` is a slice, `str` is text, `{T}` is anything that converts to a `T`, and `(T)` is a type of several words.

use super::command_macro::commands;
use super::{Battle, BuffApplication, Damage, Error, Mover, PoolSwitch, Reply, Spawn};
use crate::effects::CastStart;
use crate::engine::NewUnit;
use crate::rules::{
    AbilityId, BuffId, Dictionary, EffectId, FactionId, Immunity, ItemId, KindId, PoolId, Source, TagId, Translate,
    Untranslatable, UpgradeId, translate,
};
use crate::state::{Order, Relation, SightMask, Target, UnitId};
use crate::unit::CastRefusal;
use glam::Vec2;
use serde::{Deserialize, Serialize};

// Stored commands go by their place in this list, so new ones go last, and no line's arguments ever change.
commands! {
    /// Adds many units, and returns their ids in the same order.
    Spawn = spawn_all(spawns: [Spawn]) -> Spawned(Vec<UnitId>);

    /// Removes many units.
    Despawn = despawn_all(units: [UnitId]);

    /// Puts each unit at a position.
    Teleport = teleport(moves: [(UnitId, Vec2)]);

    /// Sets where each unit respawns, roams and is leashed to, which at first is where it was spawned.
    SetHome = set_home(homes: [(UnitId, Vec2)]);

    /// Takes units off the field, as into a garrison or a transport. Nothing there finds them and they do
    /// nothing, but their pools, buffs and cooldowns run on, and the host's commands reach them.
    Withdraw = withdraw(units: [UnitId]);

    /// Puts each unit on the field at a position.
    Deploy = deploy(places: [(UnitId, Vec2)]);

    /// Replaces the units' orders, and interrupts their casts. A group keeps its shape: its centre goes to the point.
    Order = order(units: [UnitId], order: Order);

    /// Adds an order for after the moves that the units already have. A unit with none starts on it at once.
    QueueOrder = queue_order(units: [UnitId], order: Order);

    /// Gives each unit an order of its own, to exactly its point.
    OrderEach = order_each(orders: [(UnitId, Order)]);

    /// Makes many casts from the same state of the battle, and returns what became of each.
    ///
    /// A cast may need the spatial index, which is rebuilt after anyone has moved or died. So this is
    /// much quicker than many calls to [`Self::cast`].
    Cast = cast_all(casts: [(UnitId, AbilityId, Target)]) -> Casts(Vec<Result<CastStart, CastRefusal>>);

    /// Ends the units' casts, and forgets their queued ones. A cast that has not taken effect is refunded.
    Interrupt = interrupt(units: [UnitId]);

    /// Deals a hit to each unit, with all that follows from it.
    Damage = damage(victims: [UnitId], damage: Damage);

    /// Heals each living unit. With a healer, its crit chance applies.
    Heal = heal(units: [UnitId], amount: f32, healer: (Option<UnitId>));

    /// Brings corpses back where they lie, with this much health: at least 1, at most their maximum.
    Revive = revive(units: [UnitId], health: f64);

    /// Runs one of the rules' named effects on each target, for a unit or for nobody.
    ///
    /// An effect with an area needs the spatial index, which is rebuilt after anyone has moved or died.
    /// So pass many targets in one call.
    RunEffect = run_effect(effect: EffectId, targets: [Target], by: (Option<UnitId>));

    /// Applies a buff. Returns how many of the units it took on: not the dead, the immune, or those
    /// that already have it and cannot stack it.
    ApplyBuff = apply_buff(units: [UnitId], buff: {BuffApplication}) -> Count(usize);

    /// Removes every instance of a buff, dispellable or not. Returns how many there were.
    RemoveBuff = remove_buff(units: [UnitId], buff: BuffId) -> Count(usize);

    /// Takes an amount from a pool of each unit, if every one of them can pay. Spending the last health kills.
    Spend = spend(units: [UnitId], pool: PoolId, amount: f64);

    /// Adds an amount to a pool of each unit, up to its maximum. The dead gain no health.
    Restore = restore(units: [UnitId], pool: PoolId, amount: f64);

    /// Takes an amount from a pool of each unit, down to its minimum.
    Drain = drain(units: [UnitId], pool: PoolId, amount: f64);

    /// Puts a pool at a value within its bounds, whatever its multiplier, switches and waits.
    /// Health of 0 kills, and the dead gain none.
    SetPool = set_pool(units: [UnitId], pool: PoolId, value: f64);

    /// Returns a pool to its `reset_to` value and its switches to their defaults. The dead gain no health.
    ResetPool = reset_pool(units: [UnitId], pool: PoolId);

    /// Turns something about a pool on or off.
    SwitchPool = switch_pool(units: [UnitId], pool: PoolId, switch: PoolSwitch, on: bool);

    /// Restarts the units' combat timers, as a hit does.
    MarkInCombat = mark_in_combat(units: [UnitId]);

    /// Puts a source on units under a name, replacing any that they have of that name.
    SetSource = set_source(units: [UnitId], name: str, source: Source);

    /// Takes a named source off the units that have it.
    RemoveSource = remove_source(units: [UnitId], name: str);

    /// Equips each unit with an item. Its slots must be free.
    Equip = equip(units: [UnitId], item: ItemId);

    /// Takes one of an item off each unit.
    Unequip = unequip(units: [UnitId], item: ItemId);

    /// Gives units a tag, or takes it away. This outranks their kind, but not an item or a buff that gives the tag.
    SetTag = set_tag(units: [UnitId], tag: TagId, tagged: bool);

    /// Makes units immune, or not. This outranks their kind, but not an item or a buff. Buffs that they have stay.
    SetImmunity = set_immunity(units: [UnitId], immunity: Immunity, immune: bool);

    /// Grants units an ability, or revokes it. This outranks their kind, but not an item or a buff that grants it.
    SetAbility = set_ability(units: [UnitId], ability: AbilityId, granted: bool);

    /// Switches on or off the units' auras that grant a buff. Switching one on switches off the others in its group.
    SwitchAura = switch_aura(units: [UnitId], buff: BuffId, on: bool);

    /// Sets the units' level, from 1, with no experience toward the next. They keep items that need a higher one.
    SetLevel = set_level(units: [UnitId], level: u32);

    /// Hands units to another faction, whose upgrades they then have.
    SetFaction = set_faction(units: [UnitId], faction: FactionId);

    /// Turns units into another kind in place. They keep their ids, orders, buffs, items, level and sources.
    /// A pool that both kinds have keeps its ratio.
    Morph = morph(units: [UnitId], kind: KindId);

    /// Sets the level of an upgrade for a whole faction, and for the units that it spawns later. 0 removes it.
    SetUpgrade = set_upgrade(faction: FactionId, upgrade: UpgradeId, level: u32);

    /// Gives units a parent, whose stats and pools their kind's `links` follow, or takes it away.
    /// Despawning a parent frees its children.
    SetParent = set_parent(units: [UnitId], parent: (Option<UnitId>));

    /// Changes how two different factions stand. Units drop targets that are no longer enemies.
    SetRelation = set_relation(a: FactionId, b: FactionId, relation: Relation);

    /// Adds to a rival's entry in each unit's threat table, or with a negative amount takes from it.
    /// Units without a table are passed over.
    AddThreat = add_threat(units: [UnitId], rival: UnitId, amount: f32);

    /// Gives each unit that has a curve this much experience, times its `xp_gain_multiplier`.
    AddExperience = add_experience(units: [UnitId], amount: f64);

    /// Says who moves some units.
    SetMover = set_mover(units: [UnitId], mover: Mover);

    /// Says who moves every unit, and those that are spawned or summoned later. It is never refused.
    SetMoverOfAll = set_mover_of_all(mover: Mover);

    /// Puts the units that the host moves where these say, which have an item for each row of
    /// [`Self::columns`]. The items of other units are not read. To go by id, use [`Self::teleport`].
    SetPositions = set_positions(x: [f32], y: [f32]);

    /// Turns the units that the host moves, as [`Self::set_positions`] places them. Lengths do not matter.
    SetFacings = set_facings(x: [f32], y: [f32]);

    /// Turns each unit to a direction, whoever moves it. Lengths do not matter.
    Face = face(facings: [(UnitId, Vec2)]);

    /// Says what a faction sees from now on, in place of its own and its allies' vision, or with `None` returns to
    /// that. The rules must have fog.
    SetSight = set_sight(faction: FactionId, mask: (Option<SightMask>));
}

// The arguments that hold ids of definitions, and those that hold none.
translate! {
    for Spawn { 0 };
    for NewUnit { kind, faction };
    for Damage { form };
    for BuffApplication { buff };
    for UnitId {}; for Order {}; for Target {}; for Relation {}; for Mover {}; for PoolSwitch {}; for SightMask {};
}
