//! Reads the saves of format version 1, which held a record for each unit in postcard's encoding. The order of the
//! fields and variants here is what those files hold, and never changes.
//!
//! Its replays and commands need nothing more: a keyframe is a save, and an id without its name is still an id.

use super::LoadError;
use super::archive::{Archive, Purpose, StoredTable, UNITS};
use super::codec::{encode, encode_table};
use super::save::{EVENTS, Save};
use super::stat_blocks::StoredBlock;
use super::writer::list_table;
use crate::rules::def::Channel;
use crate::rules::{
    AbilityId, BuffId, Compact, CustomEffectId, DamageSource, DamageTypeId, Definition, FactionId, Goods, Immunity,
    ItemId, KindId, PoolId, Source, Tags, Time, UpgradeId, Vocabulary,
};
use crate::state::events::{
    self as now_events, BuffChange, CastChange, HitOutcome, PoolMark, PresenceChange, ShotChange, UnitRef,
};
use crate::state::fields::{Record, Scalar};
use crate::state::tables::{self, Table};
use crate::state::{self as now, Column, Order, Relation, SightMask, Target, UnitId, column};
use glam::Vec2;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Structs that become today's records of the same fields. Any field that those have gained takes its default.
macro_rules! records {
    ($($Old:ident => $New:ty { $($field:ident: $Type:ty),* })*) => {$(
        #[derive(Clone, Copy, Deserialize)]
        struct $Old {
            $($field: $Type,)*
        }

        impl From<$Old> for $New {
            #[allow(clippy::needless_update, clippy::useless_conversion, reason = "it depends on what has changed since")]
            fn from(old: $Old) -> Self {
                Self { $($field: old.$field.into(),)* ..Record::blank() }
            }
        }
    )*};
}

/// Enums that were stored by their place, which is the number that today's still have.
macro_rules! numbered {
    ($($Old:ident => $New:ty { $($Variant:ident),* })*) => {$(
        #[derive(Clone, Copy, Deserialize)]
        enum $Old {
            $($Variant,)*
        }

        impl From<$Old> for $New {
            fn from(old: $Old) -> Self {
                Scalar::from_bits(old as u64).expect("numbers are never withdrawn")
            }
        }
    )*};
}

numbered! {
    Duty => now::OrderKind { Idle, Move, AttackMove, Hunt, Hold, Attack, AttackGround, Patrol }
    Latch => now::Latch { Neither, Below, Above }
}

records! {
    Tally => now::Tally { hits: u64, deaths: u64, buff_applications: u64, casts: u64, procs: u64, overloads: u64, damage: u128 }
    Dealer => now::Dealer { id: UnitId, stat_block: u32 }
    Trail => now::Provenance { ability: u16, depth: u16, by_projectile: bool }
    Buff => now::BuffFields {
        id: Compact<BuffId>, stacks: u16, ends: Time, next_pulse: Time, dealer: Dealer, charge: f32, provenance: Trail
    }
    PoolState => now::PoolState {
        pool: PoolId, changed_at: Option<u32>, enabled: bool, immune: bool, regenerating: bool,
        degenerating: Option<bool>, latch: Latch, next_pulse: Time, share_put_by: f64
    }
    PoolLink => now::PoolLink { pool: PoolId, own: f64, parent: f64, written: f64 }
    Timer => now::Timer { key: TimerKey, from: Time, until: Time }
    Cast => now::Cast { ability: AbilityId, target: Target, from: Time, until: Time, next_pulse: Option<Time> }
    Payment => now::Payment { pool: PoolId, amount: f64 }
    QueuedCast => now::QueuedCast { ability: AbilityId, target: Target }
    Threat => now::ThreatEntry { rival: UnitId, amount: f32 }
    Shot => now::Shot {
        id: u64, dealer: Dealer, payload: Payload, projectile: u32, target: UnitId, source: DamageSource,
        provenance: Trail, dice: Dice, scale: f32, origin: Vec2, launched: u32, expected: f32
    }
    Flight => now::ShotFields { position: Vec2, aim: Vec2, step: f32, homing: bool, shot: Shot }
    Cause => now::Cause { dealer: Dealer, source: DamageSource, provenance: Trail, dice: Dice, scale: f32, origin: Vec2, aim: Vec2 }
    Zone => now::ActiveZone { id: u64, zone: u32, cause: Cause, next_pulse: Time, ends: Time }
    Spawned => tables::Spawned { faction: FactionId, count: u32 }
    ChangedRelation => tables::ChangedRelation { a: FactionId, b: FactionId, relation: Relation }
    ChangedUpgrade => tables::ChangedUpgrade { faction: FactionId, upgrade: UpgradeId, level: u32 }

    Hit => now_events::Hit {
        unit: UnitRef, attacker: Option<UnitRef>, outcome: HitOutcome, applied: f32, absorbed: f32, overkill: f32, crit: bool,
        damage_type: DamageTypeId, channel: Channel, source: DamageSource, ability: Option<AbilityId>, position: Vec2
    }
    Death => now_events::Death { unit: UnitRef, killer: Option<UnitRef>, kind: KindId, faction: FactionId, position: Vec2 }
    Heal => now_events::Heal { unit: UnitRef, healer: Option<UnitRef>, amount: f32, crit: bool, pulse: bool }
    BuffEvent => now_events::BuffEvent { unit: UnitRef, buff: BuffId, change: BuffChange, stacks: u16 }
    PoolEvent => now_events::PoolEvent { unit: UnitRef, pool: PoolId, mark: PoolMark }
    Presence => now_events::Presence { unit: UnitRef, change: PresenceChange, position: Vec2 }
    ShotEvent => now_events::ShotEvent { unit: UnitRef, shot: u64, change: ShotChange, position: Vec2 }
    Notice => now_events::Notice { unit: UnitRef }
    CastEvent => now_events::CastEvent { unit: UnitRef, ability: AbilityId, target: Target, change: CastChange }
    ZoneEvent => now_events::ZoneEvent { unit: UnitRef, zone: u64, ended: bool, position: Vec2 }
    CustomEffect => now_events::CustomEffect {
        unit: UnitRef, effect: CustomEffectId, target: Option<UnitRef>, position: Vec2, strength: f32, order: u64
    }
    Loot => now_events::Loot { unit: UnitRef, receiver: Option<UnitRef>, goods: Goods, amount: f32, position: Vec2 }
    LevelUp => now_events::LevelUp { unit: UnitRef, from: u32, to: u32 }
}

#[derive(Clone, Copy, Deserialize)]
struct Dice(u32);

impl From<Dice> for now::Dice {
    fn from(old: Dice) -> Self {
        Self(old.0)
    }
}

#[derive(Clone, Copy, Deserialize)]
enum Payload {
    Weapon(u32),
    Volley(u32),
}

impl From<Payload> for now::Payload {
    fn from(old: Payload) -> Self {
        match old {
            Payload::Weapon(place) => Self::Weapon(place),
            Payload::Volley(place) => Self::Volley(place),
        }
    }
}

#[derive(Clone, Copy, Deserialize)]
enum TimerKey {
    GlobalCooldown,
    Cooldown(Compact<AbilityId>),
    Charge(Compact<AbilityId>),
    Rotation(u32),
    Proc(u32),
    Chained(u32),
    Released,
    Return,
}

impl From<TimerKey> for now::TimerKey {
    fn from(old: TimerKey) -> Self {
        match old {
            TimerKey::GlobalCooldown => Self::GlobalCooldown,
            TimerKey::Cooldown(ability) => Self::Cooldown(ability),
            TimerKey::Charge(ability) => Self::Charge(ability),
            TimerKey::Rotation(entry) => Self::Rotation(entry),
            TimerKey::Proc(proc) => Self::Proc(proc),
            TimerKey::Chained(proc) => Self::Chained(proc),
            TimerKey::Released => Self::Released,
            TimerKey::Return => Self::Return,
        }
    }
}

macro_rules! events {
    ($($list:ident: $Event:ty),*) => {
        #[derive(Deserialize)]
        struct Events {
            $($list: Vec<$Event>,)*
        }

        impl From<Events> for now_events::Events {
            fn from(old: Events) -> Self {
                let mut events = Self::default();
                $(events.$list = converted(old.$list);)*
                events
            }
        }
    };
}

events! {
    hits: Hit, deaths: Death, heals: Heal, buffs: BuffEvent, pools: PoolEvent, presence: Presence, shots: ShotEvent,
    arrivals: Notice, stat_changes: Notice, casts: CastEvent, zones: ZoneEvent, custom_effects: CustomEffect, loot: Loot,
    level_ups: LevelUp
}

#[derive(Deserialize)]
struct File {
    vocabulary: Vec<(String, Vec<String>)>,
    fingerprint: u64,
    tick_rate: u32,
    whole: Whole,
    sheets: BTreeMap<u32, Sheet>,
    units: Vec<Unit>,
    shots: Vec<Flight>,
    zones: Vec<Zone>,
    events: [Events; 2],
}

#[derive(Deserialize)]
struct Whole {
    tick: u32,
    seed: u64,
    commands: u32,
    tally: Tally,
    hosts_new_units: bool,
    slots: u32,
    vacancies: Vec<UnitId>,
    spawned: Vec<Spawned>,
    relations: Vec<ChangedRelation>,
    upgrades: Vec<ChangedUpgrade>,
    sight: Vec<(FactionId, SightMask)>,
}

#[derive(Deserialize)]
struct Sheet {
    kind: KindId,
    faction: FactionId,
    level: u32,
    items: Vec<ItemId>,
    sources: Vec<(Arc<str>, Arc<Source>)>,
    added_tags: Tags,
    removed_tags: Tags,
    immunities: Vec<(Immunity, bool)>,
    abilities: Vec<(AbilityId, bool)>,
    aura_switches: Vec<(BuffId, bool)>,
    buffs: Vec<(Compact<BuffId>, u16)>,
    charmed_by: Option<FactionId>,
    gained_level: Option<u32>,
    returning: bool,
    inherited: Vec<u32>,
    upgrades: Vec<(UpgradeId, u32)>,
}

#[derive(Deserialize)]
struct Unit {
    position: Vec2,
    facing: Vec2,
    health: f64,
    step: Vec2,
    id: UnitId,
    user_data: u64,
    max_health: f32,
    home: Vec2,
    alive: bool,
    duty: Duty,
    goal: Vec2,
    reach: f32,
    speed: f32,
    ordinal: u32,
    /// Each besides health, with its value and its maximum.
    pools: Vec<(PoolId, f64, f32)>,
    flags: u32,
    sheet: u32,
    target: UnitId,
    combat_ends: u32,
    died_at: u32,
    reloads: Vec<u64>,
    queued: Vec<Order>,
    pool_states: Vec<PoolState>,
    link: Option<(UnitId, Vec<PoolLink>)>,
    buffs: Vec<Buff>,
    extras: Option<Extras>,
}

#[derive(Default, Deserialize)]
struct Extras {
    timers: Vec<Timer>,
    cast: Option<Cast>,
    paid: Vec<Payment>,
    queued_cast: Option<QueuedCast>,
    threat: Vec<Threat>,
    level: Option<u32>,
    experience: f64,
    owner: UnitId,
    vanishes_at: Option<u32>,
    quarry: UnitId,
    patrol_from: Vec2,
    roams_at: Option<u32>,
    returning: bool,
}

const WITHDRAWN: u32 = 1 << 16;

fn converted<Old: Into<New>, New>(old: impl IntoIterator<Item = Old>) -> Vec<New> {
    old.into_iter().map(Into::into).collect()
}

pub(super) fn migrate_save(body: &[u8]) -> Result<Save<'static>, LoadError> {
    let File { vocabulary, fingerprint, tick_rate, whole, sheets, units, shots, zones, events } =
        postcard::from_bytes(body)?;
    let mut writer =
        Writer { archive: Archive::default(), table: StoredTable::new(UNITS, units.len(), Vec::new()), units: &units };
    writer.whole(whole);
    writer.records::<now::ShotFields>(converted(shots));
    writer.records::<now::ActiveZone>(converted(zones));
    writer.columns()?;
    writer.lists();
    writer.pools(vocabulary.iter().find(|sort| sort.0 == "pool").map_or(&[], |sort| &sort.1));

    let Writer { mut archive, table, .. } = writer;
    archive.add(table);
    let pools: BTreeMap<_, _> = units.iter().map(|unit| (unit.sheet, &unit.pools)).collect();
    let stored = |(number, sheet)| stat_block(number, sheet, pools.get(&number).map_or(&[], |pools| pools));
    archive.add(StoredBlock::table(sheets.into_iter().map(stored).collect::<Vec<_>>().iter()));
    EVENTS.into_iter().zip(events).for_each(|(name, events)| archive.add_events(name, Purpose::Save, &events.into()));
    // It had no hashes of content, so its weapons and the like go by their paths.
    let sorts = vocabulary.into_iter().map(|(sort, names)| (sort, names.into_iter().map(|name| (name, 0)).collect()));
    Ok(Save { fingerprint, tick_rate, vocabulary: Vocabulary(sorts.collect()).to_bytes().into(), archive })
}

fn stat_block(number: u32, sheet: Sheet, pools: &[(PoolId, f64, f32)]) -> StoredBlock {
    let Sheet {
        kind,
        faction,
        level,
        items,
        sources,
        added_tags,
        removed_tags,
        immunities,
        abilities,
        aura_switches,
        ..
    } = sheet;
    let Sheet { charmed_by, returning, upgrades, .. } = sheet;
    StoredBlock {
        number,
        loadout: now::Loadout {
            kind,
            faction,
            level,
            items,
            sources,
            added_tags,
            removed_tags,
            immunities,
            abilities,
            aura_switches,
            ..Default::default()
        },
        condition: now::Condition {
            buffs: sheet.buffs.into(),
            charmed_by,
            level: sheet.gained_level,
            returning,
            inherited: sheet.inherited.into(),
        },
        upgrades,
        pools: pools.iter().map(|pool| pool.0).collect(),
        weapons: Vec::new(),
    }
}

struct Writer<'a> {
    archive: Archive<'static>,
    table: StoredTable<'static>,
    units: &'a [Unit],
}

impl Writer<'_> {
    fn records<T: Table>(&mut self, records: impl IntoIterator<Item = T>) {
        self.archive.add(encode_table(T::LEAF.name.into(), T::LEAF, Purpose::Save, &Vec::from_iter(records)));
    }

    fn column<C: Column>(&mut self, suffix: &str, of: impl Fn(&Unit) -> C::Fields) {
        self.table.columns.extend(encode(
            C::LEAF,
            suffix,
            Purpose::Save,
            self.units.iter().map(|unit| (of(unit), Record::blank())),
        ));
    }

    fn list<C: Column, List: IntoIterator<Item = C::Fields>>(&mut self, of: impl Fn(&Unit, &Extras) -> List) {
        let (mut rows, mut records, none) = (Vec::new(), Vec::new(), Extras::default());
        for (row, unit) in (0..).zip(self.units) {
            records.extend(of(unit, unit.extras.as_ref().unwrap_or(&none)).into_iter().map(|it| (it, Record::blank())));
            rows.resize(records.len(), row);
        }
        self.archive.add(list_table(
            C::LEAF.name,
            Purpose::Save,
            &rows,
            encode(C::LEAF, "", Purpose::Save, records.into_iter()),
        ));
    }

    #[allow(clippy::needless_update, reason = "it depends on what has changed since")]
    fn whole(&mut self, whole: Whole) {
        let Whole { tick, seed, commands, hosts_new_units, .. } = whole;
        self.records([tables::Globals {
            tick,
            seed,
            commands,
            hosts_new_units,
            tally: whole.tally.into(),
            ..Record::blank()
        }]);
        let slots = whole.vacancies.into_iter().chain([UnitId::from_bits(whole.slots.into())]);
        self.records((0..).zip(slots).map(|(place, id)| tables::Slot { place, id }));
        self.records::<tables::Spawned>(converted(whole.spawned));
        self.records::<tables::ChangedRelation>(converted(whole.relations));
        self.records::<tables::ChangedUpgrade>(converted(whole.upgrades));
        self.records(whole.sight.iter().map(|(faction, mask)| mask.grid(*faction)));
        self.records(whole.sight.iter().flat_map(|(faction, mask)| mask.cells(*faction)));
        let links = || self.units.iter().filter_map(|unit| Some((unit.id, unit.link.as_ref()?)));
        let pools = links()
            .flat_map(|(child, link)| link.1.iter().map(move |&link| tables::LinkedPool { child, link: link.into() }));
        let parents = links().map(|(child, link)| tables::Parent { child, parent: link.0 });
        self.records(parents);
        self.records(pools);
    }

    fn columns(&mut self) -> Result<(), LoadError> {
        macro_rules! columns {
            ($($Column:ident: |$unit:ident| $value:expr,)*) => { $(self.column::<column::$Column>("", |$unit| $value);)* };
        }
        if self.units.iter().flat_map(|unit| &unit.reloads).any(|&bits| now::Reload::from_bits(bits).is_none()) {
            return Err(LoadError::invalid("a reload is out of range"));
        }
        columns! {
            Id: |unit| unit.id,
            X: |unit| unit.position.x,
            Y: |unit| unit.position.y,
            StatBlock: |unit| unit.sheet,
            Alive: |unit| unit.alive,
            Withdrawn: |unit| unit.flags & WITHDRAWN != 0,
            UserData: |unit| unit.user_data,
            Home: |unit| unit.home,
            Ordinal: |unit| unit.ordinal,
            CombatEnds: |unit| now::Deadline(unit.combat_ends),
            Flags: |unit| now::flag::FlagFields { returning: unit.extras.as_ref().is_some_and(|it| it.returning), ..unit.flags.into() },
            CurrentOrder: |unit| unit.duty.into(),
            GoalX: |unit| unit.goal.x,
            GoalY: |unit| unit.goal.y,
            Target: |unit| unit.target,
            Reach: |unit| unit.reach,
            FirstReload: |unit| reloads(unit).next().unwrap_or_default(),
            Speed: |unit| unit.speed,
            StepX: |unit| unit.step.x,
            StepY: |unit| unit.step.y,
            FacingX: |unit| unit.facing.x,
            FacingY: |unit| unit.facing.y,
            Health: |unit| unit.health,
            MaxHealth: |unit| unit.max_health,
            DiedAt: |unit| unit.died_at,
        }
        Ok(())
    }

    fn pools(&mut self, names: &[String]) {
        for (index, name) in names.iter().enumerate().take(crate::limits::MAX_TYPES) {
            let pool =
                |unit: &Unit| unit.pools.iter().copied().find(|pool| pool.0.index() == index).unwrap_or_default();
            self.column::<column::PoolValue>(&format!(".{name}"), |unit| pool(unit).1);
            self.column::<column::PoolMax>(&format!(".{name}"), |unit| pool(unit).2);
        }
    }

    fn lists(&mut self) {
        self.list::<column::Buffs, _>(|unit, _| converted(unit.buffs.clone()));
        self.list::<column::PoolStates, _>(|unit, _| converted(unit.pool_states.clone()));
        self.list::<column::QueuedOrders, _>(|unit, _| unit.queued.clone());
        self.list::<column::OtherReloads, _>(|unit, _| Vec::from_iter(reloads(unit).skip(1)));
        self.list::<column::Timers, _>(|_, extras| converted(extras.timers.clone()));
        self.list::<column::Payments, _>(|_, extras| converted(extras.paid.clone()));
        self.list::<column::Threat, _>(|_, extras| converted(extras.threat.clone()));
        self.list::<column::CurrentCast, _>(|_, extras| converted(extras.cast));
        self.list::<column::NextCast, _>(|_, extras| converted(extras.queued_cast));
        self.list::<column::RoamsAt, _>(|_, extras| extras.roams_at);
        self.list::<column::Progression, _>(|_, &Extras { level, experience, .. }| {
            now::Progress { level, experience }.canonical(0)
        });
        self.list::<column::OrderDetails, _>(|unit, &Extras { quarry, patrol_from, .. }| {
            matches!(unit.duty, Duty::Attack | Duty::Patrol).then_some(now::OrderDetail { target: quarry, patrol_from })
        });
        self.list::<column::Summoning, _>(|_, &Extras { owner, vanishes_at, .. }| {
            (owner != UnitId::NONE || vanishes_at.is_some()).then_some(now::Summoned { owner, vanishes_at })
        });
    }
}

fn reloads(unit: &Unit) -> impl Iterator<Item = now::Reload> {
    unit.reloads.iter().copied().filter_map(now::Reload::from_bits)
}
