//! Weapons that must ask before they fire: of the host's hook, or of rivals for the same victim.

use super::engine::Worker;
use super::{Actor, Engine, Intel, Scene};
use crate::space::Body;
use crate::state::{NO_ROW, Rows, State, UnitId};
use crate::work::timed;
use glam::Vec2;

/// The host's side.
pub(crate) type FireCheck<'a> = &'a mut dyn FnMut(&State, &mut [LineOfFire]);

/// A weapon that is about to start its wind-up or to fire.
#[derive(Clone, Copy, Debug)]
pub struct LineOfFire {
    shooter: UnitId,
    target: UnitId,
    slot: usize,
    from: Vec2,
    victim: Body,
    row: u32,
    vetoed: bool,
}

impl LineOfFire {
    /// Who fires.
    pub fn shooter(&self) -> UnitId {
        self.shooter
    }

    /// At whom, unless it is at the ground.
    pub fn target(&self) -> Option<UnitId> {
        self.target.some()
    }

    /// The shooter's centre.
    pub fn from(&self) -> Vec2 {
        self.from
    }

    /// The target's centre, or the point on the ground.
    pub fn to(&self) -> Vec2 {
        self.victim.position
    }

    /// The weapon's place among the shooter's, from 0.
    pub fn weapon(&self) -> usize {
        self.slot
    }

    /// Holds the weapon's fire for this tick. It stays ready, keeps its target, and asks again on the next.
    pub fn veto(&mut self) {
        self.vetoed = true;
    }

    /// Whether it has been vetoed.
    pub fn is_vetoed(&self) -> bool {
        self.vetoed
    }

    fn precedence(&self) -> (UnitId, UnitId, usize) {
        (self.target, self.shooter, self.slot)
    }
}

impl Actor<'_, '_> {
    #[inline(never)]
    pub(super) fn claim(&mut self, scene: Scene<'_>, slot: usize, &victim: &Body) {
        let target = scene.bodies.id.get(victim.row as usize).copied().unwrap_or_default();
        let (shooter, from, row) = (self.id(), self.position(), self.row());
        self.out.claims.push(LineOfFire { shooter, target, slot, from, victim, row, vetoed: false });
    }
}

impl Engine {
    /// Weapons that prevent overkill fire, the lowest id first, until their victim is sure to die. The rest of
    /// those look for another.
    pub(super) fn settle_claims(&mut self, state: &mut State, check: Option<FireCheck<'_>>) {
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
            let (Rows { bodies, mut selves }, Worker { stopwatch, out, scratch }) =
                (columns.rows(), &mut self.workers[0]);
            let scene = Scene::new(&state.facts, &bodies, &self.index, &self.intel);
            timed!(stopwatch, Weapons, {
                for rivals in claims.chunk_by(|a, b| a.target == b.target) {
                    let mut margin = scene.intel.margin.get(rivals[0].victim.row as usize).copied().unwrap_or_default();
                    for &LineOfFire { slot, victim, row, target, .. } in rivals {
                        let mut unit = Actor::new(scene.facts, scene.bodies, &mut selves, out, row as usize);
                        let weapon = &unit.sheet.weapons[slot];
                        if !weapon.prevent_overkill || victim.row == NO_ROW {
                            unit.cycle(scene, slot, &victim, 0.0);
                        } else if margin > 0 {
                            let expected =
                                scratch.batch.least_damage(scene, weapon.weapon, unit.as_dealer(), victim.row);
                            let shots = unit.cycle(scene, slot, &victim, expected);
                            margin = margin.saturating_sub(Intel::parts(f64::from(expected) * f64::from(shots)));
                        } else if unit.me.target[unit.at] == target && !unit.is_bound() {
                            unit.look_again();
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
