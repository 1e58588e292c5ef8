//! A hit as the host's hooks see it.

use crate::lanes::{lesser, snap};
use crate::limits::MAX_VALUE;
use crate::rules::def::Channel;
use crate::rules::{AttackTypeId, DamageTypeId, Rules};
use crate::state::{DamageSource, Hit, UnitId};

/// A hit that has not landed yet. A setter that is given a number below 0, NaN, or an id from other
/// rules returns `false` and changes nothing.
pub struct PendingHit {
    pub(super) hit: Hit,
    pub(super) victim: UnitId,
    /// Its place in the order of application.
    pub(crate) place: usize,
    /// For the ids that a hook gives.
    pub(super) rules: Rules,
}

impl PendingHit {
    /// Who takes it.
    pub fn victim(&self) -> UnitId {
        self.victim
    }

    /// Who deals it, if anyone. A shot's owner may have been despawned since.
    pub fn attacker(&self) -> Option<UnitId> {
        self.hit.dealer.id.some()
    }

    /// The roll of its first part after falloff, before crits, power and mitigation.
    pub fn amount(&self) -> f32 {
        self.hit.amount * self.hit.scale
    }

    /// The type of its first part.
    pub fn damage_type(&self) -> DamageTypeId {
        self.hit.form.damage_type
    }

    /// Its row of the matrix.
    pub fn attack_type(&self) -> AttackTypeId {
        self.hit.form.attack_type
    }

    /// Its channel.
    pub fn channel(&self) -> Channel {
        self.hit.form.channel
    }

    /// How it came about.
    pub fn source(&self) -> DamageSource {
        self.hit.source
    }

    /// Whether a hook has cancelled it.
    pub fn is_cancelled(&self) -> bool {
        self.hit.cancelled
    }

    /// Multiplies every part, before mitigation.
    pub fn scale(&mut self, factor: f32) -> bool {
        let scaled = self.hit.scale * lesser(factor, MAX_VALUE);
        Self::set(&mut self.hit.scale, factor, scaled)
    }

    /// Multiplies what is left after every stage of mitigation, before rounding and the minimum.
    pub fn scale_mitigated(&mut self, factor: f32) -> bool {
        let scaled = self.hit.mitigated_scale * lesser(factor, MAX_VALUE);
        Self::set(&mut self.hit.mitigated_scale, factor, scaled)
    }

    /// Takes up to this much out of the hit at the absorb stage, ahead of buffs and shields.
    pub fn absorb(&mut self, amount: f32) -> bool {
        let absorbed = self.hit.absorbed + amount;
        Self::set(&mut self.hit.absorbed, amount, absorbed)
    }

    fn set(field: &mut f32, given: f32, result: f32) -> bool {
        let valid = given >= 0.0;
        if valid {
            *field = snap(lesser(result, MAX_VALUE));
        }
        valid
    }

    /// Changes the type of its first part.
    pub fn convert(&mut self, damage_type: DamageTypeId) -> bool {
        self.rules.own(damage_type).map(|known| self.hit.form.damage_type = known).is_some()
    }

    /// Changes its row of the matrix.
    pub fn set_attack_type(&mut self, attack_type: AttackTypeId) -> bool {
        self.rules.own(attack_type).map(|known| self.hit.form.attack_type = known).is_some()
    }

    /// Makes it skip the armor stage.
    pub fn ignore_armor(&mut self) {
        self.hit.form.ignore_armor = true;
    }

    /// Drops it. It is still reported, as cancelled.
    pub fn cancel(&mut self) {
        self.hit.cancelled = true;
    }
}

impl std::fmt::Debug for PendingHit {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("PendingHit");
        fields.field("victim", &self.victim).field("attacker", &self.attacker()).field("amount", &self.amount());
        fields.field("source", &self.source()).finish_non_exhaustive()
    }
}
