//! Battles in which the host moves the units and says what they see.

use super::{Battle, Error, Unit};
use crate::lanes::{self, LANES, has_any, le, load, lt, snap_lanes, store, vectors};
use crate::limits::MAX_COORDINATE;
use crate::rules::{Definition, FactionId};
use crate::space::AreaError;
use crate::state::{Facts, Rows, SightMask, UnitId, column, flag};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use wide::f32x8;

/// Who moves and turns a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mover {
    /// The engine steers it straight, and pushes it out of others.
    #[default]
    Engine,
    /// The host reads [`Battle::intents`], and writes where it stands and faces.
    Host,
}

impl Unit<'_> {
    /// Who moves it.
    pub fn mover(&self) -> Mover {
        if self.get::<column::Flags>() & flag::HOSTED == 0 { Mover::Engine } else { Mover::Host }
    }
}

impl Battle {
    pub(super) fn run_set_mover(&mut self, units: &[UnitId], mover: Mover) -> Result<(), Error> {
        self.rows(units).map(|rows| self.hand_over(rows, mover))
    }

    pub(super) fn run_set_mover_of_all(&mut self, mover: Mover) -> Result<(), Error> {
        self.state.hosts_new_units = mover == Mover::Host;
        self.hand_over(0..self.unit_count(), mover);
        Ok(())
    }

    fn hand_over(&mut self, rows: impl IntoIterator<Item = usize>, mover: Mover) {
        let (mut columns, hosted) = (self.state.units.borrow(), &mut self.state.facts.hosted);
        let flags = columns.rows().internals.flags;
        for row in rows {
            *hosted = *hosted + usize::from(mover == Mover::Host) - usize::from(flags[row] & flag::HOSTED != 0);
            flags[row] = match mover {
                Mover::Engine => flags[row] & !(flag::HOSTED | flag::JUMPED),
                Mover::Host => flags[row] | flag::HOSTED,
            };
        }
    }

    pub(super) fn run_set_positions(&mut self, x: &[f32], y: &[f32]) -> Result<(), Error> {
        let edge = f32x8::splat(MAX_COORDINATE);
        let tidy = |x: f32x8, y: f32x8| (le(x.abs(), edge) & le(y.abs(), edge), x, y);
        self.write_hosted([x, y], tidy, AreaError::Position, |rows| {
            (rows.internals.flags, [rows.bodies.x, rows.bodies.y])
        })?;
        self.engine.indexed = false;
        Ok(())
    }

    pub(super) fn run_set_facings(&mut self, x: &[f32], y: &[f32]) -> Result<(), Error> {
        let tidy = |x: f32x8, y: f32x8| {
            let (snapped_x, snapped_y) = (snap_lanes(x), snap_lanes(y));
            let length = lanes::length(snapped_x, snapped_y);
            (lt(f32x8::ZERO, length) & lt(x * x + y * y, f32x8::INFINITY), snapped_x / length, snapped_y / length)
        };
        self.write_hosted([x, y], tidy, AreaError::Direction, |Rows { internals, .. }| {
            (internals.flags, [internals.facing_x, internals.facing_y])
        })
    }

    /// `tidy` says which pairs are valid, and what to write for them.
    fn write_hosted(
        &mut self,
        given: [&[f32]; 2],
        tidy: impl Fn(f32x8, f32x8) -> (lanes::Mask, f32x8, f32x8),
        refusal: fn(Vec2) -> AreaError,
        columns: impl Fn(Rows<'_>) -> (&mut [u32], [&mut [f32]; 2]),
    ) -> Result<(), Error> {
        let rows = self.unit_count();
        if let Some(wrong) = given.iter().find(|items| items.len() != rows) {
            return Err(Error::WrongLength { given: wrong.len(), rows });
        }
        let padded = |items: &[f32], at: usize| match items.len() - at {
            LANES.. => load(items, at),
            _ => f32x8::from_array(lanes::by_lane(|lane| items.get(at + lane).copied().unwrap_or_default())),
        };
        let mut borrowed = self.state.units.borrow();
        let (flags, [xs, ys]) = columns(borrowed.rows());
        let read = |at| (has_any(load(flags, at), flag::HOSTED), tidy(padded(given[0], at), padded(given[1], at)));
        for at in vectors(flags.len()) {
            let (hosted, (valid, ..)) = read(at);
            if let Some(lane) = (hosted & !valid).lanes().next() {
                return Err(refusal(given.map(|items| items[at + lane]).into()).into());
            }
        }
        for at in vectors(flags.len()) {
            let (hosted, (_, x, y)) = read(at);
            store(xs, at, hosted.keep(snap_lanes(x)) + (!hosted).keep(load::<_, f32x8>(xs, at)));
            store(ys, at, hosted.keep(snap_lanes(y)) + (!hosted).keep(load::<_, f32x8>(ys, at)));
        }
        Ok(())
    }

    pub(super) fn run_face(&mut self, facings: &[(UnitId, Vec2)]) -> Result<(), Error> {
        self.place(facings, AreaError::check_direction, |Rows { internals, .. }, row, way| {
            (internals.facing_x[row], internals.facing_y[row]) = way.into();
        })
    }

    pub(super) fn run_set_sight(&mut self, faction: FactionId, mask: Option<SightMask>) -> Result<(), Error> {
        let (faction, Facts { rules, sight, .. }) = (self.known(faction)?, &mut self.state.facts);
        if mask.is_some() && !rules.0.tuning.fog {
            return Err(Error::NoFog);
        }
        sight[faction.index()] = mask.map(SightMask::checked).transpose()?;
        Ok(())
    }
}
