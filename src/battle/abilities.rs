//! Casting, and reading cooldowns.

use super::{Battle, Error, Unit};
use crate::effects::{CastStart, casting};
use crate::rules::{AbilityId, Definition, Time};
use crate::space::AreaError;
use crate::state::{RunningTimers, Target, TimerKey, UnitId, column};
use crate::unit::{CastRefusal, casts};

/// A timer, for a user interface.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Countdown {
    /// The seconds left.
    pub remaining: f32,
    /// The share that is left: 1 as it starts, 0 when it is over.
    pub fraction: f32,
}

/// One ability of one unit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AbilityStatus {
    /// The ability.
    pub ability: AbilityId,
    /// Its own cooldown.
    pub cooldown: Countdown,
    /// The global cooldown, if this ability waits for that.
    pub global_cooldown: Countdown,
    /// The charges that it holds, if it has charges.
    pub charges: Option<u32>,
    /// The return of the next charge.
    pub next_charge: Countdown,
}

/// A cast in progress.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastStatus {
    /// The ability.
    pub ability: AbilityId,
    /// What it is aimed at.
    pub target: Target,
    /// Whether the cast time is over and the channel has begun.
    pub channelling: bool,
    /// The rest of the cast time or of the channel.
    pub time: Countdown,
}

impl Battle {
    /// Has a unit cast an ability now or, if it is occupied, as soon as it is free. It does not walk into range.
    pub fn cast(&mut self, unit: UnitId, ability: AbilityId, target: Target) -> Result<CastStart, Error> {
        let outcomes = self.cast_all(&[(unit, ability, target)])?;
        outcomes[0].map_err(|refusal| Error::CannotCast(unit, refusal))
    }

    pub(super) fn run_cast_all(
        &mut self,
        casts: &[(UnitId, AbilityId, Target)],
    ) -> Result<Vec<Result<CastStart, CastRefusal>>, Error> {
        let checked =
            casts.iter().map(|&(unit, ability, target)| Ok((self.row(unit)?, self.known(ability)?, target.checked()?)));
        let (checked, tables): (Vec<_>, _) = (checked.collect::<Result<_, Error>>()?, &self.rules().0);
        let needs_index = tables.tuning.fog
            || checked.iter().any(|cast| tables.reaches_areas(tables.abilities[cast.1.index()].effects));
        let mut outcomes = Vec::with_capacity(casts.len());
        self.post(needs_index, |chunk| {
            let scene = chunk.scene;
            outcomes.extend(
                checked
                    .iter()
                    .map(|&(row, ability, target)| casting::start(&mut chunk.actor(row), scene, ability, target)),
            );
            checked.iter().map(|cast| cast.0).collect()
        });
        Ok(outcomes)
    }

    pub(super) fn run_interrupt(&mut self, units: &[UnitId]) -> Result<(), Error> {
        self.edit(units, |settler, row| casts::abandon(&mut settler.actor(row)))
    }
}

impl Target {
    pub(super) fn checked(self) -> Result<Self, AreaError> {
        match self {
            Self::Point(point) => AreaError::check_position(point).map(Self::Point),
            Self::Direction(way) => AreaError::check_direction(way).map(Self::Direction),
            Self::Caster | Self::Unit(_) => Ok(self),
        }
    }
}

impl<'a> Unit<'a> {
    fn countdown(&self, from: Time, until: Time) -> Countdown {
        let (left, rate) = (until - Time::at(self.state.facts.now), self.state.facts.rules.tick_rate());
        Countdown { remaining: left.seconds(rate), fraction: (left.0 as f64 / (until - from).0.max(1) as f64) as f32 }
    }

    /// The abilities that it can cast, in id order.
    pub fn abilities(&self) -> &'a [AbilityId] {
        &self.stat_block().abilities
    }

    /// The cooldowns and charges of an ability, if it has that one.
    pub fn ability(&self, ability: AbilityId) -> Option<AbilityStatus> {
        let ability = self.state.known(ability).ok()?;
        let def = self.abilities().contains(&ability).then(|| &self.state.facts.rules.0.abilities[ability.index()])?;
        let timers = RunningTimers(self.list::<column::Timers>(), Time::at(self.state.facts.now));
        let timer = |key| timers.first(key).map(|timer| self.countdown(timer.from, timer.until)).unwrap_or_default();
        let charge = TimerKey::Charge(ability.into());
        Some(AbilityStatus {
            ability,
            cooldown: timer(TimerKey::Cooldown(ability.into())),
            global_cooldown: if def.global_cooldown { timer(TimerKey::GlobalCooldown) } else { Countdown::default() },
            charges: def.charges.map(|(most, _)| most.saturating_sub(timers.all(charge).count() as u32)),
            next_charge: timer(charge),
        })
    }

    /// What it is casting.
    pub fn cast(&self) -> Option<CastStatus> {
        let cast = self.one::<column::CurrentCast>()?;
        let time = self.countdown(cast.from, cast.until);
        Some(CastStatus { ability: cast.ability, target: cast.target, channelling: cast.next_pulse.is_some(), time })
    }

    /// The cast that waits for it to be free.
    pub fn queued_cast(&self) -> Option<(AbilityId, Target)> {
        self.one::<column::NextCast>().map(|queued| (queued.ability, queued.target))
    }
}
