//! What a workload's host does before each tick, through the same calls as a game would.

use super::boards::Board;
use crate::battle::{Battle, Error};
use crate::state::{Order, UnitId};
use glam::Vec2;

#[derive(Debug)]
pub(super) enum Host {
    Watching,
    /// Sends whoever has arrived to the origin again.
    Herding,
    /// Takes the step that each unit asks for, by way of these x and y.
    Moving([Vec<f32>; 2]),
    /// Replaces a hundredth of the units.
    Churning {
        units: Vec<UnitId>,
        board: Board,
        rng: fastrand::Rng,
    },
}

impl Host {
    pub fn churning(units: Vec<UnitId>, battle: &Battle, seed: u64) -> Self {
        Self::Churning {
            board: Board::of_brawl(units.len(), battle.rules()),
            units,
            rng: fastrand::Rng::with_seed(seed),
        }
    }

    pub fn act(&mut self, battle: &mut Battle) -> Result<(), Error> {
        match self {
            Self::Watching => Ok(()),
            Self::Moving([x, y]) => {
                let columns = battle.columns();
                for (moved, from, steps) in
                    [(&mut *x, columns.x(), columns.step_x()), (y, columns.y(), columns.step_y())]
                {
                    moved.clear();
                    moved.extend(from.iter().zip(steps).map(|(from, step)| from + step));
                }
                drop(columns);
                battle.set_positions(x, y)
            }
            Self::Herding => {
                let arrived =
                    battle.events().arrivals().iter().filter(|arrival| battle.unit(arrival.unit.id).is_some());
                battle
                    .order_each(&arrived.map(|arrival| (arrival.unit.id, Order::Move(Vec2::ZERO))).collect::<Vec<_>>())
            }
            Self::Churning { units, board, rng } => {
                let (posts, count) = (units.len() as u32, units.len() / 100);
                let leaving = (0..count).map(|_| units.swap_remove(rng.u32(..units.len() as u32) as usize));
                // The caller may have despawned some itself.
                battle.despawn_all(&leaving.filter(|&unit| battle.unit(unit).is_some()).collect::<Vec<_>>())?;
                let spawns = (0..count).map(|_| {
                    let post = rng.u32(..posts) as usize;
                    board.spawn(post).at(board.position(post) + Vec2::new(rng.f32(), rng.f32()) - 0.5)
                });
                units.extend(battle.spawn_all(&spawns.collect::<Vec<_>>())?);
                Ok(())
            }
        }
    }
}
