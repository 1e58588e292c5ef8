//! The events that an audience is told of: those of the units and places in view, without the others who had a part.

use super::view::Watcher;
use crate::state::events::{EventList, EventVisitor, Events, ShotChange, Told, UnitRef};
use crate::state::fields::prelude::*;
use crate::state::fields::{Leaf, Record, Viewer};
use glam::Vec2;

pub(super) fn told(watcher: &Watcher<'_>) -> Events {
    let all = watcher.battle.events();
    if watcher.sees_all() {
        return all.clone();
    }
    let mut tell = Tell { watcher, all, told: by_own_rules(watcher, all) };
    Events::visit_kinds(&mut tell);
    tell.told
}

struct Tell<'a> {
    watcher: &'a Watcher<'a>,
    all: &'a Events,
    told: Events,
}

impl EventVisitor for Tell<'_> {
    fn list<E: Record>(&mut self, list: EventList<E>) {
        let (watcher, told) = (self.watcher, (list.of_mut)(&mut self.told));
        let least = match list.told {
            Told::IfSeen => Some(Anyone),
            Told::IfAllied => Some(Allies),
            Told::ByOwnRule => None,
        };
        if least.is_some() {
            told.extend((list.of)(self.all).iter().filter(|event| watcher.clearance((list.unit)(event)) >= least));
        }
        told.retain_mut(|event| {
            watcher.shown(&Leaf::new("", SHOWN), *event, Anyone).map(|shown| *event = shown).is_some()
        });
    }
}

fn by_own_rules(watcher: &Watcher<'_>, all: &Events) -> Events {
    let (mut told, mut aliases) = (Events::default(), watcher.aliases());
    let seen = |unit: UnitRef| watcher.clearance(unit.id).is_some();
    let own = |unit: UnitRef| watcher.clearance(unit.id) >= Some(Allies);

    let in_view = |unit: UnitRef, position| seen(unit) && (watcher.is_on_field(unit.id) || watcher.sees(position));
    told.presence.extend(all.presence.iter().filter(|it| own(it.unit) || in_view(it.unit, it.position)));
    for mut loot in all.loot.iter().copied().filter(|loot| seen(loot.unit) || loot.receiver.is_some_and(own)) {
        loot.position = if seen(loot.unit) { loot.position } else { Vec2::ZERO };
        told.loot.push(loot);
    }
    let custom_effects = all.custom_effects.iter().filter(|it| it.target.is_none_or(seen));
    told.custom_effects.extend(custom_effects.filter(|it| own(it.unit) || watcher.sees(it.position)));

    for mut event in all.shots.iter().copied() {
        let (in_view, starts) = (watcher.sees(event.position), event.change == ShotChange::Launched);
        if in_view || !starts && aliases.has_begun(event.shot) {
            let alias = aliases.of(event.shot);
            (event.shot, alias.begun) = (alias.number, starts);
            if !in_view {
                (event.change, event.position) = (ShotChange::Fizzled, Vec2::ZERO);
            }
            told.shots.push(event);
        }
    }
    for mut event in all.zones.iter().copied() {
        if own(event.unit) || watcher.sees(event.position) || event.ended && aliases.has_begun(event.zone) {
            let alias = aliases.of(event.zone);
            (event.zone, alias.begun) = (alias.number, !event.ended);
            told.zones.push(event);
        }
    }
    told
}
