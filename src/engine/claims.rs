//! Weapons that must ask before they fire: of the host's hook, or of rivals for the same victim.

use super::Engine;
use super::worker::Worker;
use crate::effects::{Scene, Survey};
use crate::passes::weapons::firing;
use crate::state::{LineOfFire, NO_ROW, Rows, State};
use crate::unit::{Actor, targets};
use crate::work::timed;

/// The host's side.
pub(crate) type FireCheck<'a> = &'a mut dyn FnMut(&State, &mut [LineOfFire]);

impl Engine {
    /// Weapons that prevent overkill fire, the lowest id first, until their victim is sure to die. The rest of
    /// those look for another.
    pub(crate) fn settle_claims(&mut self, state: &mut State, check: Option<FireCheck<'_>>) {
        let mut claims = self.take_all(|out| &mut out.claims);
        claims.sort_unstable_by_key(LineOfFire::precedence);
        if let Some(check) = check.filter(|_| !claims.is_empty()) {
            // The host gets a copy, since it could swap in lines that it kept from another tick.
            self.lines.clone_from(&claims);
            check(state, &mut self.lines);
            self.lines.retain(LineOfFire::is_vetoed);
            self.lines.sort_unstable_by_key(LineOfFire::precedence);
            claims
                .retain(|claim| self.lines.binary_search_by_key(&claim.precedence(), LineOfFire::precedence).is_err());
        }
        if !claims.is_empty() {
            let mut columns = state.units.borrow();
            let (Rows { bodies, mut internals }, Worker { stopwatch, out, scratch }) =
                (columns.rows(), &mut self.workers[0]);
            let scene = Scene::new(&state.facts, &bodies, &self.index, &self.survey);
            timed!(stopwatch, Weapons, {
                for rivals in claims.chunk_by(|a, b| a.target == b.target) {
                    let mut margin =
                        scene.survey.margin.get(rivals[0].victim.row as usize).copied().unwrap_or_default();
                    for &LineOfFire { slot, victim, row, target, .. } in rivals {
                        let mut unit = Actor::new(scene.facts, scene.bodies, &mut internals, out, row as usize);
                        let weapon = &unit.stat_block.weapons[slot];
                        if !weapon.prevent_overkill || victim.row == NO_ROW {
                            firing::cycle(&mut unit, scene, slot, &victim, 0.0);
                        } else if margin > 0 {
                            let expected =
                                scratch.batch.least_damage(scene, weapon.weapon, unit.as_dealer(), victim.row);
                            let shots = firing::cycle(&mut unit, scene, slot, &victim, expected);
                            margin = margin.saturating_sub(Survey::parts(f64::from(expected) * f64::from(shots)));
                        } else if unit.me.target[unit.at] == target && !targets::is_bound(&unit) {
                            targets::look_again(&mut unit);
                        }
                    }
                }
            });
            drop(columns);
            self.collect_events(&state.facts);
        }
        claims.clear();
        self.workers[0].out.claims = claims;
    }
}
