//! Weapons as one unit wields them.

use super::block::Detail;
use super::sources::Sources;
use crate::limits::MAX_DISTANCE;
use crate::rules::tables::{Tables, UnitFilter};
use crate::rules::{Definition, Override, StatId, Time};
use smallvec::SmallVec;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ResolvedWeapon {
    pub weapon: u32,
    /// The interval is the wind-up, the gaps of the burst, and the recovery.
    pub interval: Time,
    pub windup: Time,
    pub burst: u32,
    pub burst_every: Time,
    pub recovery: Time,
    /// From the unit's centre to its target's edge, like the next.
    pub range: f32,
    pub min_range: f32,
    pub targets: UnitFilter,
    /// How far its projectile flies in a tick, and its place in the table of projectiles.
    pub projectile: Option<(f32, u32)>,
    pub prevent_overkill: bool,
    /// Whether having its target in reach is all that it needs to fire.
    pub is_simple: bool,
}

pub(super) fn weapons_of(tables: &Tables, detail: &Detail, sources: &Sources<'_>) -> SmallVec<[ResolvedWeapon; 1]> {
    let items = || detail.key.loadout.items.iter().map(|item| &tables.items[item.index()]);
    let keeps_own = items().all(|item| item.weapons.is_empty() || item.keeps_own_weapons);
    let from_items = |added| items().filter(move |item| item.keeps_own_weapons == added).flat_map(|item| &item.weapons);
    let own = tables.kinds[detail.key.loadout.kind.index()].weapons.iter().filter(|_| keeps_own);
    let projectile = sources.winner(|value| if let Override::Projectile(place) = value { Some(place) } else { None });
    from_items(false)
        .chain(own)
        .chain(from_items(true))
        .map(|&place| wield(tables, detail, place, projectile))
        .collect()
}

fn wield(tables: &Tables, detail: &Detail, place: u32, projectile: Option<u32>) -> ResolvedWeapon {
    let (weapon, tuning) = (&tables.weapons[place as usize], &tables.tuning);
    let radius = tables.kinds[detail.key.loadout.kind.index()].radius;
    let range = detail.applied(StatId::ATTACK_RANGE_BONUS).to(weapon.range).clamp(0.0, MAX_DISTANCE);
    let interval =
        weapon.interval.scaled(1.0 / f64::from(detail.haste())).max(weapon.interval.min(tuning.least_attack_interval));
    let [windup, burst_every] =
        [weapon.windup, weapon.burst_every].map(|time| time.scaled(interval.0 as f64 / weapon.interval.0 as f64));
    let step = |place: u32| {
        tables.projectiles[place as usize].step(|speed| detail.applied(StatId::PROJECTILE_SPEED).to(speed), tables)
    };
    ResolvedWeapon {
        weapon: place,
        interval,
        windup,
        burst: weapon.burst,
        burst_every,
        recovery: interval - windup - burst_every.scaled((weapon.burst - 1).into()),
        range: radius + range + tuning.range_padding,
        min_range: if weapon.min_range > 0.0 { radius + weapon.min_range } else { 0.0 },
        targets: weapon.targets,
        projectile: projectile.or(weapon.projectile).map(|place| (step(place), place)),
        prevent_overkill: weapon.prevent_overkill,
        is_simple: weapon.min_range == 0.0 && weapon.arc.is_none(),
    }
}
