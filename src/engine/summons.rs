//! Spawns the units that effects have summoned.

use super::{Engine, NewUnit, roster};
use crate::lanes::direction_at;
use crate::limits::MAX_UNITS_TO_SUMMON;
use crate::rules::Definition;
use crate::space::within_world;
use crate::state::{Order, State, Summoned, Summons};
use crate::unit::{Settler, schedule};

/// The angle between neighbours on a sunflower's spiral, which packs any number of discs evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;

impl Engine {
    /// Returns whether there were any. Unless they are `allowed`, they count as an overload.
    pub(super) fn spawn_summons(&mut self, state: &mut State, allowed: bool) -> bool {
        let mut summons = self.take_all(|out| &mut out.summons);
        let any = !summons.is_empty();
        // The order of spawns decides later ids.
        summons.sort_unstable_by_key(|Summons { id, summon, cause, faction }| {
            let place = [cause.aim, cause.origin].map(|point| point.to_array().map(f32::to_bits));
            (cause.dealer.id, *id, *summon, faction.number(), place, cause.target.is_some())
        });
        for summons in summons.drain(..) {
            if allowed && state.units.len() < MAX_UNITS_TO_SUMMON {
                self.summon(state, &summons);
            } else {
                state.tally.overloads += 1;
            }
        }
        self.workers[0].out.summons = summons;
        any
    }

    fn summon(&mut self, state: &mut State, &Summons { summon, cause, faction, .. }: &Summons) {
        let rules = state.facts.rules.clone();
        let (def, first) = (&rules.0.summons[summon as usize], state.units.len());
        let (kind, facing) = (
            &rules.0.kinds[def.kind.index()],
            (cause.aim - cause.origin).normalize_or(glam::Vec2::X).map(crate::lanes::snap),
        );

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

        for row in rows {
            let mut unit = settler.actor(row);
            let (id, vanishes_at) = (unit.id(), def.ticks.map(|ticks| unit.facts.now + ticks));
            unit.me.summoned.set_one(row, Some(Summoned { owner, vanishes_at }));
            schedule::timers(&mut unit);
            if follows {
                state.links.link(id, owner);
                self.changed_parents.push(id);
            }
        }
    }
}
