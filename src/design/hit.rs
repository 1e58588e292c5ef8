//! One hit, stage by stage.

use super::{DesignError, Sides};
use crate::engine::Engine;
use crate::rules::def::Stage;
use crate::{AttackTypeId, DamageTypeId, KindId};

/// Which of a weapon's possible hits to explain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HitCase {
    /// The lowest roll.
    Lowest,
    /// The highest roll.
    Highest,
    /// The highest roll, as a critical hit.
    Critical,
}

/// A stage of the damage pipeline. A number is what acts there on the hit's first part.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum HitStage {
    /// The roll of the first part, with `damage_bonus`.
    Roll,
    /// Further parts, and bonuses against the victim's tags.
    Bonuses,
    /// The crit, and its factor.
    Crit(f32),
    /// Physical or spell power.
    Power,
    /// Resistance, as a fraction within its cap.
    Resistance(f32),
    /// The cell of the matrix.
    Matrix(f32),
    /// Armor, before penetration.
    Armor(f32),
    /// Shields, and what they took.
    Absorb(f32),
    /// Rounding and the minimum.
    Round,
}

/// The size of a hit after one stage.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HitStep {
    /// The stage.
    pub stage: HitStage,
    /// The sum of the hit's parts.
    pub amount: f32,
}

/// One weapon's first hit on an unhurt unit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WeaponHit {
    /// The type of its first part.
    pub damage_type: DamageTypeId,
    /// Its row of the matrix.
    pub attack_type: AttackTypeId,
    /// Seconds between swings, with attack speed counted in.
    pub interval: f32,
    /// Hits in a swing, over all the shots of a burst.
    pub hits: u32,
    /// The chance of a crit, within its cap.
    pub crit_chance: f32,
    /// The chance that the victim evades it, within its cap.
    pub evade_chance: f32,
    /// The stages in the rules' order. Empty if the weapon cannot target the victim, or the victim is immune.
    pub steps: Vec<HitStep>,
    /// What it takes from health, if there is that much.
    pub damage: f32,
    /// What it takes from shields.
    pub absorbed: f32,
}

impl Sides {
    /// Takes a hit from each weapon of the first kind through the pipeline, against the second kind.
    pub fn explain(&self, kinds: [KindId; 2], case: HitCase) -> Result<Vec<WeaponHit>, DesignError> {
        let kinds = self.own_kinds(kinds)?;
        let units = [0, 1].map(|side| (kinds[side], self.factions[side]));
        let traces = Engine::explain(&self.rules, units, case != HitCase::Lowest, case == HitCase::Critical);
        let hits = traces.into_iter().map(|trace| {
            let amplified = [
                (HitStage::Roll, trace.rolled),
                (HitStage::Bonuses, trace.with_bonuses),
                (HitStage::Crit(trace.with_crit.1), trace.with_crit.0),
                (HitStage::Power, trace.with_power),
                (HitStage::Resistance(trace.resisted.1), trace.resisted.0),
            ];
            let mitigated = trace.mitigated.iter().map(|&(stage, amount, cause)| match stage {
                Stage::Matrix => (HitStage::Matrix(cause), amount),
                Stage::Armor => (HitStage::Armor(cause), amount),
                Stage::Absorb => (HitStage::Absorb(cause), amount),
            });
            let steps = amplified.into_iter().chain(mitigated).chain([(HitStage::Round, trace.rounded)]);
            let [damage, absorbed] = if trace.lands { [trace.rounded, trace.absorbed] } else { [0.0; 2] };
            WeaponHit {
                damage_type: trace.form.damage_type,
                attack_type: trace.form.attack_type,
                interval: trace.weapon.interval.seconds(self.rules.tick_rate()),
                hits: trace.weapon.burst * self.rules.0.weapons[trace.weapon.weapon as usize].hits,
                crit_chance: trace.chances[0],
                evade_chance: trace.chances[1],
                steps: steps.filter(|_| trace.lands).map(|(stage, amount)| HitStep { stage, amount }).collect(),
                damage,
                absorbed,
            }
        });
        Ok(hits.collect())
    }
}
