//! A spectator's replica and a faction's, checked against the authority.

use crate::invariants::assert_sound;
use maniple::{Battle, FactionId, Feed, Order, Relation, Replica, StatId, Target, Unit, UnitId};
use std::collections::BTreeSet;

pub struct Audience {
    faction: Option<FactionId>,
    feed: Feed,
    replica: Replica,
    /// Those that were once seen or may have been, and are no more.
    gone: BTreeSet<UnitId>,
}

/// Compares what these expressions give for two units.
macro_rules! assert_alike {
    ($units:expr, $when:expr, |$unit:ident| $($view:expr),*) => {$(
        let [ours, theirs] = $units.map(|$unit| $view);
        assert_eq!(ours, theirs, "{}: `{}` of {:?}", $when, stringify!($view), $units[0]);
    )*};
}

impl Audience {
    pub fn new(battle: &Battle, faction: Option<FactionId>) -> Self {
        let feed = faction.map_or_else(Feed::of_all, |it| Feed::seen_by(&battle.rules().info(it).unwrap().name));
        Self { faction, feed, replica: Replica::new(battle.rules().clone()), gone: BTreeSet::new() }
    }

    /// Starts again as a late joiner.
    pub fn rejoin(&mut self, when: &str) {
        self.replica = Replica::new(self.replica.battle().rules().clone());
        self.replica.apply(&self.feed.catch_up().unwrap()).expect(when);
    }

    /// `masked` says whether the host has set what the faction sees.
    pub fn follow(&mut self, authority: &mut Battle, masked: bool, when: &str) {
        let mut seen_before: BTreeSet<_> = self.replica.battle().units().map(|unit| unit.id()).collect();
        // One that has gone may have been seen where it was last. tests/sync/fog.rs has the cases of that.
        let named = authority.events().presence().iter().map(|event| event.unit.id);
        seen_before.extend(named.filter(|&id| authority.unit(id).is_none()));
        self.gone.extend(seen_before.iter().filter(|&&id| authority.unit(id).is_none()));
        seen_before.extend(&self.gone);
        self.replica.apply(&self.feed.update(authority).unwrap()).expect(when);
        let replica = self.replica.battle();
        assert_sound(replica, when);
        assert_eq!(replica.tick(), authority.tick(), "{when}");
        replica.units().for_each(|unit| assert_looks_alike([authority.unit(unit.id()).unwrap(), unit], replica, when));
        match self.faction {
            None => assert_shows_all(authority, replica, when),
            Some(faction) => {
                assert_shows_what_is_seen(authority, replica, faction, masked, when);
                assert_names_only_the_seen(replica, faction, &seen_before, when);
            }
        }
    }
}

fn assert_looks_alike(units: [Unit<'_>; 2], battle: &Battle, when: &str) {
    let rules = battle.rules();
    assert_alike! { units, when, |unit|
        (unit.kind(), unit.faction(), unit.level(), unit.items(), unit.user_data()),
        (unit.position(), unit.facing(), unit.is_alive(), unit.is_on_field(), unit.in_combat()),
        rules.all().map(|pool| unit.pool(pool)).collect::<Vec<_>>(),
        rules.all().map(|stat| unit.stat(stat)).collect::<Vec<_>>(),
        unit.buffs().map(|buff| (buff.buff, buff.stacks, buff.remaining, buff.absorb_left)).collect::<Vec<_>>(),
        unit.cast().map(|cast| (cast.ability, cast.time))
    }
}

fn assert_shows_all(authority: &Battle, replica: &Battle, when: &str) {
    assert_eq!(replica.unit_count(), authority.unit_count(), "{when}");
    for unit in replica.units() {
        assert_alike! { [authority.unit(unit.id()).unwrap(), unit], when, |unit|
            (unit.target(), unit.order(), unit.queued_orders(), unit.parent(), unit.owner(), unit.mover()),
            (unit.threat(), unit.experience(), unit.cast(), unit.queued_cast(), unit.buffs().collect::<Vec<_>>()),
            unit.abilities().iter().map(|&ability| unit.ability(ability)).collect::<Vec<_>>()
        }
    }
    let [ours, theirs] = [authority, replica].map(|battle| {
        let (mut shots, mut zones): (Vec<_>, Vec<_>) = (battle.projectiles().collect(), battle.zones().collect());
        shots.sort_by_key(|shot| shot.id);
        zones.sort_by_key(|zone| zone.id);
        (shots, zones, battle.events(), battle.tally())
    });
    assert_eq!(ours, theirs, "{when}");
}

fn is_own(battle: &Battle, faction: FactionId, unit: Unit<'_>) -> bool {
    [unit.faction(), unit.own_faction()].iter().any(|&side| battle.relation(faction, side) == Some(Relation::Allied))
}

/// Works sight out by brute force, with some slack for rounding at the edge of vision.
fn assert_shows_what_is_seen(authority: &Battle, replica: &Battle, faction: FactionId, masked: bool, when: &str) {
    let is_allied = |unit: &Unit<'_>| authority.relation(faction, unit.faction()) == Some(Relation::Allied);
    let seers = authority.units().filter(|unit| is_allied(unit) && unit.is_alive() && unit.is_on_field());
    let seers: Vec<_> = seers
        .map(|it| (it.position(), it.stat(StatId::VISION_RADIUS) + it.radius(), it.stats().has_detection()))
        .collect();
    for unit in authority.units() {
        let is_watched = |factor: f32, needs_detection: bool| {
            let mut able = seers.iter().filter(|seer| seer.2 || !needs_detection);
            able.any(|seer| seer.0.distance(unit.position()) <= (seer.1 + unit.radius()) * factor)
        };
        let sneaks = unit.stats().has_stealth() && unit.is_alive();
        let (shown, own) = (replica.unit(unit.id()).is_some(), is_own(authority, faction, unit));
        let may = own || unit.is_on_field() && (masked && !sneaks || is_watched(1.001, sneaks));
        let must = own || unit.is_on_field() && !masked && is_watched(0.999, sneaks);
        assert!(if shown { may } else { !must }, "{when}: {unit:?} is shown: {shown}");
    }
}

fn assert_names_only_the_seen(replica: &Battle, faction: FactionId, seen_before: &BTreeSet<UnitId>, when: &str) {
    let mut named: Vec<(&str, UnitId)> = Vec::new();
    let mut note = |what, ids: &mut dyn Iterator<Item = UnitId>| named.extend(ids.map(|id| (what, id)));
    let aimed_at = |target| if let Target::Unit(id) = target { Some(id) } else { None };
    for unit in replica.units() {
        note("a relative", &mut [unit.target(), unit.parent(), unit.owner()].into_iter().flatten());
        note("an applier", &mut unit.buffs().filter_map(|buff| buff.applier));
        note("a rival", &mut unit.threat().into_iter().map(|entry| entry.0));
        note("a cast's target", &mut unit.cast().and_then(|cast| aimed_at(cast.target)).into_iter());
        if !is_own(replica, faction, unit) {
            let plans = (unit.order(), unit.queued_orders(), unit.threat(), unit.queued_cast());
            assert_eq!(plans, (Order::Stop, vec![], vec![], None), "{when}: {unit:?}");
        }
    }
    let is_foreign = |side| replica.relation(faction, side) != Some(Relation::Allied);
    note("a shooter", &mut replica.projectiles().filter(|shot| is_foreign(shot.faction)).map(|shot| shot.owner));
    note("a zone's owner", &mut replica.zones().filter_map(|zone| zone.owner));
    macro_rules! events {
        ($($list:ident $($other:ident)?),*) => {$(for event in replica.events().$list() {
            note(stringify!($list), &mut [Some(event.unit), $(event.$other)?].into_iter().flatten().map(|it| it.id));
        })*};
    }
    events!(hits attacker, deaths killer, heals healer, buffs, pools, presence, shots, arrivals, stat_changes);
    events!(casts, zones, custom_effects target, loot receiver, level_ups);
    for (what, id) in named {
        let is_known = id == UnitId::NONE || replica.unit(id).is_some() || seen_before.contains(&id);
        assert!(is_known, "{when}: the hidden unit {id} is named as {what}");
    }
    assert_eq!(replica.tally(), Default::default(), "{when}");
}
