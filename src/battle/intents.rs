//! What the units that the host moves would like to do.

use super::Battle;
use crate::passes::movement::steering::drive;
use crate::state::events::UnitRef;
use crate::state::{UnitId, column, flag};
use glam::Vec2;

/// The share of its reach that a unit asks to come within. Stopped at the very edge, it could round to just outside,
/// and then never fire.
const SURE_REACH: f32 = 0.98;

/// What one host-moved unit wants, as of the last tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Intent {
    /// The unit.
    pub unit: UnitRef,
    /// Its place in [`Battle::columns`].
    pub row: usize,
    /// What it wants.
    pub motion: Motion,
}

/// A move for the host to make. Speeds are distances a second.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Motion {
    /// Walk until its centre is within range of a position.
    Approach {
        /// The enemy that stands there, unless it is the goal of an order.
        target: Option<UnitId>,
        /// Where to.
        position: Vec2,
        /// Where to stop: 2% inside its reach. 0 for the goal of a move, which it reaches within its own radius.
        range: f32,
        /// How fast it can.
        speed: f32,
    },
    /// Stand, and look at a position: it is in range of its target, or may not chase it.
    Face {
        /// Where to look.
        position: Vec2,
    },
    /// Run in fear.
    Flee {
        /// Which way, with length 1.
        direction: Vec2,
        /// How fast it can.
        speed: f32,
    },
    /// Be carried by a knockback or a dodge roll.
    Displace {
        /// How far in this tick.
        step: Vec2,
    },
    /// It has blinked or respawned. The engine has put it there, and the host should follow.
    Jump {
        /// Where it now is.
        position: Vec2,
    },
}

impl Battle {
    /// What each unit that the host moves wants, in row order. One that only stands is left out.
    pub fn intents(&self) -> impl Iterator<Item = Intent> {
        read_columns!(self.state, id: Id, user_data: UserData, x: X, y: Y, stat_block: StatBlock, flags: Flags, speed: Speed);
        read_columns!(self.state, target: Target, reach: Reach, goal_x: GoalX, goal_y: GoalY);
        let buffs = self.state.units.lists::<column::Buffs>();
        let (facts, rate) = (&self.state.facts, self.rules().tick_rate() as f32);
        (0..if facts.hosted > 0 { id.len() } else { 0 }).filter_map(move |row| {
            let (has, place) = (|wanted: u32| flags[row] & wanted != 0, |row: usize| Vec2::new(x[row], y[row]));
            let approach = |target, position: Vec2, reach: f32, free| match free {
                true if position.distance_squared(place(row)) > reach * reach => {
                    Motion::Approach { target, position, range: reach * SURE_REACH, speed: speed[row] * rate }
                }
                _ => Motion::Face { position },
            };
            let motion = if !has(flag::HOSTED) {
                return None;
            } else if has(flag::JUMPED) {
                Motion::Jump { position: place(row) }
            } else if has(flag::FORCED_MOVE) {
                match drive(&buffs[row], facts.stat_blocks.get(stat_block[row]), &facts.rules.0)? {
                    (direction, distance, true) => Motion::Flee { direction, speed: distance * rate },
                    (direction, distance, false) => Motion::Displace { step: direction * distance },
                }
            } else if has(flag::HAS_TARGET) && has(flag::CHASES | flag::FIRES) {
                approach(Some(target[row]), place(facts.ids.row(target[row])?), reach[row], has(flag::CHASES))
            } else if has(flag::WALKS | flag::ATTACKS_GROUND) {
                let weapon =
                    facts.stat_blocks.get(stat_block[row]).weapons.first().filter(|_| has(flag::ATTACKS_GROUND));
                approach(None, Vec2::new(goal_x[row], goal_y[row]), weapon.map_or(0.0, |it| it.range), has(flag::WALKS))
            } else {
                return None;
            };
            Some(Intent { unit: UnitRef { id: id[row], user_data: user_data[row] }, row, motion })
        })
    }
}
