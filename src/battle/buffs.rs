//! Applying, removing and reading buffs.

use super::{Battle, Error, Unit};
use crate::limits::MAX_SECONDS;
use crate::rules::def::Control;
use crate::rules::{BuffId, Definition, Time};
use crate::state::events::Removal;
use crate::state::{Cause, DamageSource, UnitId, column};
use crate::unit::buffs;
use serde::{Deserialize, Serialize};

/// A buff to apply, and how. A [`BuffId`] converts to one with the defaults.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct BuffApplication {
    pub(super) buff: BuffId,
    seconds: Option<f32>,
    applier: Option<UnitId>,
}

impl From<BuffId> for BuffApplication {
    fn from(buff: BuffId) -> Self {
        Self::new(buff)
    }
}

impl BuffApplication {
    /// The buff for its own duration, from nobody.
    pub fn new(buff: BuffId) -> Self {
        Self { buff, seconds: None, applier: None }
    }

    /// For this many seconds. Infinity makes it permanent. A knockback keeps its own duration.
    pub fn lasting(self, seconds: f32) -> Self {
        Self { seconds: Some(seconds), ..self }
    }

    /// From a unit, which its pulses are credited to and its charm, taunt, fear or knockback refers to.
    pub fn by(self, applier: UnitId) -> Self {
        Self { applier: Some(applier), ..self }
    }
}

/// One instance of a buff on a unit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BuffStatus {
    /// The buff.
    pub buff: BuffId,
    /// Its stacks, from 1.
    pub stacks: u16,
    /// The seconds left. Infinite if it is permanent.
    pub remaining: f32,
    /// Who applied it last. The id may have gone stale.
    pub applier: Option<UnitId>,
    /// Whether an aura keeps it up, so that a user interface can show it as lasting.
    pub from_aura: bool,
    /// Whether it is a debuff.
    pub harmful: bool,
    /// The damage that it can still absorb.
    pub absorb_left: f32,
}

impl Battle {
    pub(super) fn run_apply_buff(&mut self, units: &[UnitId], buff: BuffApplication) -> Result<usize, Error> {
        let BuffApplication { buff, seconds, applier } = buff;
        let duration = match seconds {
            None => self.rules().0.buffs[self.known(buff)?.index()].duration,
            Some(f32::INFINITY) => Time::NEVER,
            Some(seconds) => Time::from_host_seconds(
                Error::check("duration", seconds, 0.001, MAX_SECONDS)?,
                self.rules().tick_rate(),
            ),
        };
        let (buff, rows, dealer) = (self.known(buff)?, self.rows(units)?, self.dealer(applier)?);
        if applier.is_none()
            && matches!(self.rules().0.buffs[buff.index()].control, Some(Control::Charm | Control::Taunt))
        {
            return Err(Error::NeedsCauser);
        }
        let (origin, dice, mut applied) = (self.unit(dealer.id).map(|applier| applier.position()), self.dice(), 0);
        self.edit_rows(rows, |settler, row| {
            let mut unit = settler.actor(row);
            let origin = origin.unwrap_or(unit.position());
            let delivery = Cause::new(dealer, DamageSource::Ability, dice, origin).delivery(row as u32, 0);
            applied += usize::from(buffs::apply(&mut unit, buff, duration, false, &delivery));
        });
        Ok(applied)
    }

    pub(super) fn run_remove_buff(&mut self, units: &[UnitId], buff: BuffId) -> Result<usize, Error> {
        let (buff, mut removed) = (self.known(buff)?, 0);
        self.edit(units, |settler, row| {
            removed += buffs::remove(&mut settler.actor(row), Removal::Dispelled, |held, _| held.id == buff)
        })?;
        Ok(removed)
    }
}

impl Unit<'_> {
    /// Its buffs, in id order.
    pub fn buffs(&self) -> impl ExactSizeIterator<Item = BuffStatus> {
        let facts = &self.state.facts;
        self.list::<column::Buffs>().iter().map(move |buff| {
            let (def, left) = (&facts.rules.0.buffs[buff.id.index()], buff.ends() - Time::at(facts.now));
            BuffStatus {
                buff: facts.rules.0.id(buff.id),
                stacks: buff.count(),
                remaining: if buff.ends() == Time::NEVER {
                    f32::INFINITY
                } else {
                    left.seconds(facts.rules.tick_rate())
                },
                applier: buff.dealer.id.some(),
                from_aura: buff.is_from_aura(),
                harmful: def.harmful,
                absorb_left: if def.absorb > 0.0 { buff.charge } else { 0.0 },
            }
        })
    }

    /// The instance of a buff with the most time left, if it has any.
    pub fn buff(&self, buff: BuffId) -> Option<BuffStatus> {
        self.buffs().filter(|held| held.buff == buff).max_by(|a, b| a.remaining.total_cmp(&b.remaining))
    }
}
