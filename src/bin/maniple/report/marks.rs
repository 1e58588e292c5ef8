//! Shots, blows and blasts. They come from events, so they are exact however far apart the frames are.

use super::roster::Roster;
use super::{Numbers, lot};
use maniple::events::{Hit, ShotChange};
use maniple::{Battle, DamageSource, Definition, FactionId, UnitId, Vec2};
use std::collections::{BTreeMap, HashMap};

/// Past this many, half are dropped, and half as many are kept from then on.
const MAX_MARKS: usize = 600_000;

/// `page/footage.js` knows these by their numbers.
#[derive(Clone, Copy)]
enum Sort {
    Shot,
    Blow,
    /// From the centre of a circle to its rim.
    Blast,
}

struct Mark {
    sort: Sort,
    faction: FactionId,
    ticks: [u32; 2],
    from: Vec2,
    to: Vec2,
    lot: f64,
}

#[derive(Default)]
pub struct Marks {
    kept: Vec<Mark>,
    /// Where and when each shot in the air set off.
    flying: HashMap<u64, (FactionId, u32, Vec2)>,
    seen: u64,
    halvings: i32,
}

impl Marks {
    pub fn len(&self) -> usize {
        self.kept.len()
    }

    /// The share of the shown units' marks that is kept.
    pub fn share(&self) -> f64 {
        0.5f64.powi(self.halvings)
    }

    pub fn watch(&mut self, battle: &Battle, roster: &Roster) {
        let now = battle.tick();
        let shown = |id| roster.get(id).filter(|member| member.slot.is_some()).map(|member| member.troop.0);
        for event in battle.events().shots() {
            if event.change == ShotChange::Launched {
                self.flying.extend(shown(event.unit.id).map(|faction| (event.shot, (faction, now, event.position))));
            } else if let Some((faction, launched, from)) = self.flying.remove(&event.shot) {
                self.add(Sort::Shot, faction, [launched, now], from, event.position);
            }
        }
        let mut by_attacker: BTreeMap<(UnitId, FactionId), Vec<&Hit>> = BTreeMap::new();
        for hit in battle.events().hits() {
            let direct = !matches!(hit.source, DamageSource::Pulse | DamageSource::Reflection);
            let attacker = hit.attacker.filter(|_| direct).and_then(|it| Some((it.id, shown(it.id)?)));
            attacker.into_iter().for_each(|attacker| by_attacker.entry(attacker).or_default().push(hit));
        }
        for ((attacker, faction), hits) in by_attacker {
            let blow = hits.iter().find(|hit| hit.source == DamageSource::Melee);
            if let Some((hit, attacker)) = blow.zip(battle.unit(attacker)) {
                self.add(Sort::Blow, faction, [now; 2], attacker.position(), hit.position);
            }
            // Events do not give an area's shape, so a blast is the circle around those that it hurt.
            if hits.iter().any(|hit| !matches!(hit.source, DamageSource::Melee | DamageSource::Ranged)) {
                let center = hits.iter().map(|hit| hit.position).sum::<Vec2>() / hits.len() as f32;
                let reach =
                    |hit: &&Hit| hit.position.distance(center) + roster.get(hit.unit.id).map_or(0.0, |it| it.radius);
                self.add(
                    Sort::Blast,
                    faction,
                    [now; 2],
                    center,
                    center + Vec2::X * hits.iter().map(reach).fold(0.0, f32::max),
                );
            }
        }
    }

    fn add(&mut self, sort: Sort, faction: FactionId, ticks: [u32; 2], from: Vec2, to: Vec2) {
        self.seen += 1;
        let lot = lot(self.seen);
        if lot < self.share() {
            self.kept.push(Mark { sort, faction, ticks, from, to, lot });
        }
        if self.kept.len() > MAX_MARKS {
            self.halvings += 1;
            let share = self.share();
            self.kept.retain(|mark| mark.lot < share);
        }
    }

    /// One field of all marks after another, the marks in the order of their ends.
    pub fn encode(&self, grain: f32, numbers: &mut Numbers) {
        let grains = |distance: f32| (distance / grain).round() as i32;
        let fields: [&dyn Fn(&Mark) -> i32; 8] = [
            &|it| it.sort as i32,
            &|it| it.faction.index() as i32,
            &|it| it.ticks[1] as i32,
            &|it| (it.ticks[1] - it.ticks[0]) as i32,
            &|it| grains(it.from.x),
            &|it| grains(it.from.y),
            &|it| grains(it.to.x - it.from.x),
            &|it| grains(it.to.y - it.from.y),
        ];
        fields.into_iter().for_each(|field| numbers.extend(self.kept.iter().map(field)));
    }
}
