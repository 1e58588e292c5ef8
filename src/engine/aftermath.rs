//! What must wait until a tick or a command has settled: late deaths, new shots and zones, summons, corpses.

use super::{Engine, Hooks, NewUnit, roster};
use crate::lanes::direction_at;
use crate::limits::MAX_UNITS_TO_SUMMON;
use crate::rules::Definition;
use crate::space::within_world;
use crate::state::{Order, Outbox, State, Summons};
use crate::unit::{Settler, schedule};

/// The angle between neighbours on a sunflower's spiral, which packs any number of discs evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;

impl Engine {
    pub fn conclude(&mut self, state: &mut State, mut hooks: Option<&mut (dyn Hooks + '_)>) {
        // Each unit dies once, so this ends.
        while self.workers.iter().any(|worker| !worker.out.deaths.is_empty()) {
            self.plan(state, 1);
            if state.facts.rules.0.hits_query_space() {
                self.index(state);
            }
            self.deliver_and_settle(state, &[], hooks.as_deref_mut());
        }
        for out in self.workers.iter_mut().map(|worker| &mut worker.out) {
            state.zones.append(&mut out.zones);
            for (shot, flight) in out.launched.drain(..) {
                let page = shot.id as usize % state.shots.len();
                state.shots[page].push(shot, flight);
            }
        }
        // The order of spawns and despawns decides later ids.
        let mut summons = self.take_all(|out| &mut out.summons);
        summons.sort_unstable_by_key(|summons| (summons.cause.dealer.id, summons.id, summons.summon));
        summons.drain(..).for_each(|summons| self.summon(state, &summons));
        self.workers[0].out.summons = summons;

        let mut corpses = self.take_all(|out| &mut out.corpses);
        if !corpses.is_empty() {
            corpses.sort_unstable();
            roster::despawn(self, state, &corpses, 1);
            corpses.clear();
        }
        self.workers[0].out.corpses = corpses;
        self.collect_stat_blocks(state);
    }

    /// Everyone's list in one, in the memory of the first worker's, which the caller puts back.
    pub(crate) fn take_all<T>(&mut self, list: impl Fn(&mut Outbox) -> &mut Vec<T>) -> Vec<T> {
        let mut all = std::mem::take(list(&mut self.workers[0].out));
        self.workers.iter_mut().for_each(|worker| all.append(list(&mut worker.out)));
        all
    }

    fn summon(&mut self, state: &mut State, &Summons { summon, cause, faction, .. }: &Summons) {
        let rules = state.facts.rules.clone();
        let (def, first) = (&rules.0.summons[summon as usize], state.units.len());
        let (kind, facing) = (
            &rules.0.kinds[def.kind.index()],
            (cause.aim - cause.origin).normalize_or(glam::Vec2::X).map(crate::lanes::snap),
        );
        if first >= MAX_UNITS_TO_SUMMON {
            return self.workers[0].out.tally.overloads += 1;
        }
        let new_unit = |number: usize| {
            // The middle of the spiral is taken if the summons is aimed at a unit.
            let place = (number + usize::from(cause.target.is_some())) as f32;
            let position = within_world(
                cause.aim + direction_at(place * GOLDEN_ANGLE) * (1.3 * kind.radius * (place + place.sqrt()).sqrt()),
            );
            NewUnit { kind: def.kind, faction, level: None, position, facing, order: Order::Stop, user_data: 0 }
        };
        roster::spawn(self, state, (def.count as usize, new_unit), 1, drop);

        let (rows, owner) = (first..state.units.len(), cause.dealer.id);
        let mut columns = state.units.borrow();
        let mut settler = Settler { facts: &state.facts, rows: &mut columns.rows(), out: &mut self.workers[0].out };
        let follows =
            !(kind.stat_links.is_empty() && kind.pool_links.is_empty()) && state.facts.ids.row(owner).is_some();
        let mut linked = Vec::new();
        for row in rows {
            let mut unit = settler.actor(row);
            let (id, vanishes_at) = (unit.id(), def.ticks.map(|ticks| unit.facts.now + ticks));
            (unit.extras_mut().owner, unit.extras_mut().vanishes_at) = (owner, vanishes_at);
            schedule::timers(&mut unit);
            if follows {
                state.links.link(id, owner);
                linked.push(id);
            }
        }
        drop(columns);
        self.follow_changed(state, &linked);
    }
}
