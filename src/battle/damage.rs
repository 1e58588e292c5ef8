//! The host's own hits, heals and effects.

use super::editing::RowList;
use super::{Battle, Error};
use crate::passes::Chunk;
use crate::rules::def::Channel;
use crate::rules::tables::{self, Effect, Form, Grant, Level};
use crate::rules::{AttackTypeId, DamageTypeId, Definition, EffectId};
use crate::state::{Cause, DamageSource, Hit, Target, UnitId};
use crate::unit::pools;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A hit that the host deals, such as a trap's. It goes through the whole pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Damage {
    amount: f32,
    pub(super) form: Form,
    attacker: Option<UnitId>,
    source: Option<DamageSource>,
}

impl Damage {
    /// Physical melee damage from the environment.
    pub fn new(amount: f32) -> Self {
        Self { amount, form: Form::PLAIN, attacker: None, source: None }
    }

    /// Of a damage type.
    pub fn of_type(self, damage_type: DamageTypeId) -> Self {
        Self { form: Form { damage_type, ..self.form }, ..self }
    }

    /// With a row of the matrix.
    pub fn attack_type(self, attack_type: AttackTypeId) -> Self {
        Self { form: Form { attack_type, ..self.form }, ..self }
    }

    /// On a channel.
    pub fn channel(self, channel: Channel) -> Self {
        Self { form: Form { channel, ..self.form }, ..self }
    }

    /// Past the armor stage.
    pub fn ignoring_armor(self) -> Self {
        Self { form: Form { ignore_armor: true, ..self.form }, ..self }
    }

    /// From a unit, with its crits, power, penetration and leech. The source becomes [`DamageSource::Ability`].
    pub fn by(self, attacker: UnitId) -> Self {
        Self { attacker: Some(attacker), ..self }
    }

    /// As if from another source, with that one's rules on evasion, crits, thorns and leech.
    pub fn source(self, source: DamageSource) -> Self {
        Self { source: Some(source), ..self }
    }
}

impl Battle {
    pub(super) fn run_damage(&mut self, victims: &[UnitId], damage: Damage) -> Result<(), Error> {
        let amount = Error::check_amount("damage", damage.amount)? as f32;
        let (damage_type, attack_type) = (self.known(damage.form.damage_type)?, self.known(damage.form.attack_type)?);
        let form = Form { damage_type, attack_type, ..damage.form };
        let source = damage.source.unwrap_or(if damage.attacker.is_some() {
            DamageSource::Ability
        } else {
            DamageSource::Environment
        });
        let causes = self.causes(victims.iter().copied().map(Target::Unit), damage.attacker, source)?;
        self.post(false, |Chunk { scene, out, .. }| {
            for (cause, victim) in causes.iter().filter_map(|cause| Some((cause, cause.target?))) {
                out.mail.hits.post(Hit {
                    victim,
                    amount,
                    form,
                    source,
                    ..scene.hit(tables::Damage::PLAIN, cause, cause.dice)
                });
            }
            RowList::new()
        });
        Ok(())
    }

    pub(super) fn run_heal(&mut self, units: &[UnitId], amount: f32, healer: Option<UnitId>) -> Result<(), Error> {
        let scale = Error::check_amount("heal", amount)? as f32;
        let causes = self.causes(units.iter().copied().map(Target::Unit), healer, DamageSource::Ability)?;
        self.post(false, |chunk| {
            let messages =
                causes.iter().filter_map(|cause| Some(Cause { scale, ..*cause }.delivery(cause.target?, Grant::HEAL)));
            messages.for_each(|message| chunk.out.deliver(message));
            RowList::new()
        });
        Ok(())
    }

    pub(super) fn run_revive(&mut self, units: &[UnitId], health: f64) -> Result<(), Error> {
        let health = Level { value: Error::check_amount("health", health)?, share: 0.0 };
        if let Some(&living) = units.iter().find(|&&unit| self.unit(unit).is_some_and(|unit| unit.is_alive())) {
            return Err(Error::NotDead(living));
        }
        self.edit(units, |settler, row| _ = pools::revive(&mut settler.actor(row), health))
    }

    pub(super) fn run_run_effect(
        &mut self,
        effect: EffectId,
        targets: &[Target],
        by: Option<UnitId>,
    ) -> Result<(), Error> {
        let effects = self.rules().0.named_effects[self.known(effect)?.index()];
        if by.is_none()
            && self.rules().0.any_effect(effects, &|effect| matches!(effect, Effect::Summon(_) | Effect::Move(_)))
        {
            return Err(Error::NeedsCauser);
        }
        let causes = self.causes(targets.iter().copied(), by, DamageSource::Ability)?;
        self.post(self.rules().0.reaches_areas(effects), |chunk| {
            causes.iter().for_each(|cause| chunk.scene.run(effects, cause, chunk.out));
            RowList::new()
        });
        Ok(())
    }

    /// The last thing in a command that can fail.
    fn causes(
        &mut self,
        targets: impl Iterator<Item = Target>,
        by: Option<UnitId>,
        source: DamageSource,
    ) -> Result<Vec<Cause>, Error> {
        let dealer = self.dealer(by)?;
        let origin = self.unit(dealer.id).map(|unit| unit.position());
        let (x, y) =
            (self.state.units.read::<crate::state::column::X>(), self.state.units.read::<crate::state::column::Y>());
        let of_unit = |unit| self.row(unit).map(|row| (Vec2::new(x[row], y[row]), Some(row as u32)));
        let aims = targets.map(|target| match target.checked()? {
            Target::Caster => of_unit(by.ok_or(Error::NeedsCauser)?),
            Target::Unit(unit) => of_unit(unit),
            Target::Point(point) => Ok((point, None)),
            Target::Direction(way) => Ok((crate::space::within_world(origin.ok_or(Error::NeedsCauser)? + way), None)),
        });
        let aims: Vec<_> = aims.collect::<Result<_, _>>()?;
        drop((x, y));
        let dice = self.dice();
        let cause = |(place, (aim, target))| {
            Cause::new(dealer, source, dice.branch(place), origin.unwrap_or(aim)).at(aim, target)
        };
        Ok((0..).zip(aims).map(cause).collect())
    }
}
