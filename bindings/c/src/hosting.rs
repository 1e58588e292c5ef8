//! Battles in which the host moves the units and says what they see.

use crate::arguments::fill;
use crate::battle::{Battle, hold, read};
use crate::commands::command;
use crate::ids::{FactionId, id};
use crate::status::{Checked, Status};
use crate::values::{Placement, UnitId, UnitRef, Vec2, all};
use bytemuck::CheckedBitPattern;
use maniple::Command;
use std::mem::MaybeUninit;

/// Who moves and turns a unit.
#[derive(Clone, Copy, Debug, PartialEq, CheckedBitPattern)]
#[repr(u32)]
pub enum Mover {
    /// The engine steers it straight, and pushes it out of others.
    Engine,
    /// The host reads its intents, and writes where it stands and faces.
    Host,
}

accept!(Mover => maniple::Mover: Engine Host);
report!(maniple::Mover => Mover: Engine Host);

/// A move for the host to make.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u32)]
pub enum Motion {
    /// Walk at up to `speed` until its centre is within `range` of `position`, where `target` may stand.
    Approach,
    /// Stand, and look at `position`.
    Face,
    /// Run in fear along `direction`, which has length 1, at up to `speed`.
    Flee,
    /// Be carried by the whole of `direction` in this tick, as by a knockback.
    Displace,
    /// It has blinked or respawned. The engine has put it at `position`, and the host should follow.
    Jump,
    /// Something that this list lacks.
    Other = 255,
}

/// What one host-moved unit wants, as of the last tick. Fields that its motion does not name are 0.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Intent {
    /// The unit.
    pub unit: UnitRef,
    /// Its place in the columns.
    pub row: u32,
    /// What it wants.
    pub motion: Motion,
    /// The enemy that it approaches, or no unit for the goal of an order.
    pub target: UnitId,
    /// A point on the field.
    pub position: Vec2,
    /// A direction, or a step.
    pub direction: Vec2,
    /// Where to stop, between centres: 2% inside its reach, or 0 for the goal of a move.
    pub range: f32,
    /// A distance a second.
    pub speed: f32,
}

impl From<maniple::Intent> for Intent {
    fn from(intent: maniple::Intent) -> Self {
        let (unit, row, target, zero) = (intent.unit.into(), intent.row as u32, UnitId::default(), Vec2::default());
        let to = |motion| Self { unit, row, motion, target, position: zero, direction: zero, range: 0.0, speed: 0.0 };
        match intent.motion {
            maniple::Motion::Approach { target, position, range, speed } => {
                Self { target: target.into(), position: position.into(), range, speed, ..to(Motion::Approach) }
            }
            maniple::Motion::Face { position } => Self { position: position.into(), ..to(Motion::Face) },
            maniple::Motion::Flee { direction, speed } => {
                Self { direction: direction.into(), speed, ..to(Motion::Flee) }
            }
            maniple::Motion::Displace { step } => Self { direction: step.into(), ..to(Motion::Displace) },
            maniple::Motion::Jump { position } => Self { position: position.into(), ..to(Motion::Jump) },
            _ => to(Motion::Other),
        }
    }
}

/// A grid of square cells, each seen or not. All outside it is unseen.
#[repr(C)]
pub struct SightMask {
    /// Its lowest x and y.
    pub corner: Vec2,
    /// The side of a cell.
    pub cell_size: f32,
    /// The cells in a row, which runs along x.
    pub columns: usize,
    /// Row after row, a byte for each cell, which is 0 if it is unseen.
    pub seen: *const u8,
    /// How many cells there are in all.
    pub count: usize,
}

impl SightMask {
    unsafe fn checked(&self) -> Checked<maniple::SightMask> {
        let Self { corner, cell_size, columns, seen, count } = *self;
        let seen: Vec<_> = list!(seen, count).iter().map(|&cell| cell != 0).collect();
        Ok(maniple::SightMask::new(corner.into(), cell_size, columns, &seen)?)
    }
}

/// Says who moves some units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_set_mover(
    battle: *mut Battle,
    units: *const UnitId,
    count: usize,
    mover: MaybeUninit<Mover>,
) -> Status {
    command(battle, |_| Ok(Command::SetMover { units: all(list!(units, count)), mover: Mover::checked(mover)? }))
}

/// Says who moves every unit, and those that are spawned or summoned later.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_set_mover_of_all(battle: *mut Battle, mover: MaybeUninit<Mover>) -> Status {
    command(battle, |_| Ok(Command::SetMoverOfAll { mover: Mover::checked(mover)? }))
}

/// Lists what each unit that the host moves wants, in row order. One that only stands is left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_intents(
    battle: *const Battle,
    buffer: *mut Intent,
    capacity: usize,
    count: *mut usize,
) -> Status {
    read(battle, |battle| fill(buffer, capacity, count, battle.intents().map(Intent::from)))
}

/// C may hand back the battle's own columns, which Rust may not read while it writes them.
fn is_column(battle: &maniple::Battle, items: &[f32]) -> bool {
    let own = battle.columns();
    [own.x(), own.y(), own.step_x(), own.step_y(), own.facing_x(), own.facing_y()]
        .iter()
        .any(|column| column.as_ptr_range().contains(&items.as_ptr()))
}

/// These arrays are long, so they are copied into a command only where they must be.
unsafe fn write_rows(
    battle: *mut Battle,
    (x, y, count): (*const f32, *const f32, usize),
    write: impl FnOnce(&mut maniple::Battle, &[f32], &[f32]) -> Result<(), maniple::Error>,
    copied: fn(Vec<f32>, Vec<f32>) -> Command,
) -> Status {
    hold(battle, |session| {
        let (x, y, battle) = (list!(x, count), list!(y, count), session.fight.battle());
        if session.draft.is_some() || is_column(battle, x) || is_column(battle, y) {
            return session.give(copied(x.into(), y.into())).map(drop);
        }
        Ok(write(session.fight.battle_mut()?, x, y)?)
    })
}

/// Places the units that the host moves. The arrays have an item for each row of the columns, and those of other
/// units are not read. To go by id, teleport.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_set_positions(
    battle: *mut Battle,
    x: *const f32,
    y: *const f32,
    count: usize,
) -> Status {
    write_rows(battle, (x, y, count), maniple::Battle::set_positions, |x, y| Command::SetPositions { x, y })
}

/// Turns the units that the host moves, with an item for each row of the columns. Lengths do not matter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_set_facings(
    battle: *mut Battle,
    x: *const f32,
    y: *const f32,
    count: usize,
) -> Status {
    write_rows(battle, (x, y, count), maniple::Battle::set_facings, |x, y| Command::SetFacings { x, y })
}

/// Turns each unit to a direction, whoever moves it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_face(battle: *mut Battle, facings: *const Placement, count: usize) -> Status {
    command(battle, |_| Ok(Command::Face { facings: all(list!(facings, count)) }))
}

/// Says what a faction sees from now on, in place of its own and its allies' vision. The rules must have fog.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_set_sight(
    battle: *mut Battle,
    faction: FactionId,
    mask: *const SightMask,
) -> Status {
    command(battle, |rules| Ok(Command::SetSight { faction: id(rules, faction)?, mask: Some(given!(mask).checked()?) }))
}

/// Returns a faction to its own and its allies' vision.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_clear_sight(battle: *mut Battle, faction: FactionId) -> Status {
    command(battle, |rules| Ok(Command::SetSight { faction: id(rules, faction)?, mask: None }))
}
