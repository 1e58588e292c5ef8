//! What tells two battles apart, for tracking down a desync.

use super::Battle;
use super::checksum::hash_units;
use super::saves::{Image, UnitRecord};
use crate::rules::Time;
use crate::state::{Extras, UnitId};
use std::collections::BTreeSet;
use std::fmt::{self, Debug};

/// One value that two battles disagree on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// Whose it is, unless it is the whole battle's. For a shot or a zone, who made it.
    pub unit: Option<UnitId>,
    /// What it is, such as `health`. These names and the values' forms are for people, and may change.
    pub field: &'static str,
    /// Its value in the battle that was asked.
    pub ours: String,
    /// Its value in the other.
    pub theirs: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.unit.iter().try_for_each(|unit| write!(formatter, "unit {unit}: "))?;
        write!(formatter, "{} is {} against {}", self.field, self.ours, self.theirs)
    }
}

#[derive(Default)]
struct Differences {
    found: Vec<Difference>,
    unit: Option<UnitId>,
}

/// Compares these fields of two records.
macro_rules! compare {
    ($differences:expr, $ours:expr, $theirs:expr; $($field:ident)*) => {
        $($differences.compare(stringify!($field), [&$ours.$field, &$theirs.$field]);)*
    };
}

impl Battle {
    /// All that differs between this battle and another, the whole battle's values first and then by unit id.
    /// It is empty when their rules and checksums agree. To compare saves, load each into a battle.
    pub fn diff(&self, other: &Self) -> Vec<Difference> {
        let (battles, mut differences) = ([self, other], Differences::default());
        differences.compare("rules", battles.map(|battle| battle.rules().fingerprint()));
        let hash = |battle: &Self, id| battle.unit(id).map(|unit| hash_units(&battle.state, unit.row..unit.row + 1));
        let ids = battles.iter().flat_map(|battle| battle.units().map(|unit| unit.id()));
        let odd: BTreeSet<_> =
            ids.filter(|&id| hash(self, id) != hash(other, id) || parent(self, id) != parent(other, id)).collect();
        let [ours, theirs] = battles.map(|battle| portray(battle, &odd));
        compare!(differences, ours.whole, theirs.whole; tick seed commands hosts_new_units slots vacancies spawned);
        compare!(differences, ours.whole, theirs.whole; relations upgrades sight);

        for id in odd {
            differences.unit = Some(id);
            match [&ours, &theirs].map(|image| find(&image.units, id, |unit| unit.id)) {
                [Some(our), Some(their)] => {
                    let [our_loadout, their_loadout] =
                        battles.map(|it| it.unit(id).map(|unit| &unit.stat_block().key.loadout));
                    if let Some((our, their)) = our_loadout.zip(their_loadout) {
                        compare!(differences, our, their; kind faction level items sources added_tags removed_tags);
                        compare!(differences, our, their; immunities abilities aura_switches);
                    }
                    differences.compare_units(our, their);
                }
                units => differences.compare("exists", units.map(|unit| unit.is_some())),
            }
        }
        let shots = ours.shots.iter().chain(&theirs.shots).map(|it| (it.shot.dealer.id, it.shot.id));
        for (owner, id) in shots.collect::<BTreeSet<_>>() {
            differences.unit = owner.some();
            differences.compare("shot", [&ours, &theirs].map(|image| find(&image.shots, id, |it| it.shot.id)));
        }
        let zones = ours.zones.iter().chain(&theirs.zones).map(|zone| (zone.cause.dealer.id, zone.id));
        for (owner, id) in zones.collect::<BTreeSet<_>>() {
            differences.unit = owner.some();
            differences.compare("zone", [&ours, &theirs].map(|image| find(&image.zones, id, |zone| zone.id)));
        }
        differences.found
    }
}

fn parent(battle: &Battle, child: UnitId) -> Option<String> {
    battle.state.links.of_child.get(&child).map(|link| format!("{link:?}"))
}

/// An image of some units in id order, in which what the checksum takes as equal is equal.
fn portray(battle: &Battle, units: &BTreeSet<UnitId>) -> Image {
    let (facts, next_tick) = (&battle.state.facts, Time::at(battle.tick() + 1));
    let mut image = Image::of(battle, units.iter().filter_map(|&id| facts.ids.row(id)));
    image.gather_stat_blocks(&facts.stat_blocks, |_, stat_block| stat_block.offense.digest as u32);
    for unit in &mut image.units {
        unit.combat_ends = unit.combat_ends.max(facts.now);
        unit.reloads
            .iter_mut()
            .filter(|reload| reload.normalised(next_tick) == 0)
            .for_each(|it| *it = Default::default());
    }
    image
}

fn find<T, Key: Ord>(sorted: &[T], key: Key, key_of: impl Fn(&T) -> Key) -> Option<&T> {
    sorted.binary_search_by_key(&key, key_of).ok().map(|at| &sorted[at])
}

impl Differences {
    fn compare(&mut self, field: &'static str, values: [impl Debug; 2]) {
        let [ours, theirs] = values.map(|value| format!("{value:?}"));
        if ours != theirs {
            self.found.push(Difference { unit: self.unit, field, ours, theirs });
        }
    }

    fn compare_units(&mut self, ours: &UnitRecord, theirs: &UnitRecord) {
        compare!(self, ours, theirs; position facing step health alive pools pool_states buffs target order_kind goal queued);
        compare!(self, ours, theirs; flags home ordinal combat_ends died_at reloads link);
        let none = Extras::default();
        let [ours, theirs] = [ours, theirs].map(|unit| unit.extras.as_deref().unwrap_or(&none));
        compare!(self, ours, theirs; timers cast paid queued_cast threat level experience owner vanishes_at ordered_target);
        compare!(self, ours, theirs; patrol_from roams_at returning);
    }
}
