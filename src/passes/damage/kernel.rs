//! The arithmetic stages, eight parts of hits to a vector.

use crate::lanes::{self, LANES, le, load, lt, maths, snap_lanes, store, vectors};
use crate::limits::MAX_VALUE;
use crate::rules::DamageTypeId;
use crate::rules::def::{ArmorModel, Rounding};
use crate::rules::tables::{Armor, Tuning};
use bytemuck::{Pod, Zeroable};
use std::ops::Range;
use wide::f32x8;

macro_rules! lanes {
    ($($(#[$doc:meta])* $field:ident,)*) => {
        /// The numbers of one part of a hit.
        #[derive(Clone, Copy, Default, Pod, Zeroable)]
        #[repr(C)]
        pub(crate) struct Lane {
            $($(#[$doc])* pub $field: f32,)*
        }

        #[derive(Default)]
        pub(crate) struct Lanes {
            /// Lanes as they are gathered: one store each, where the columns would take eight.
            pub gathered: Vec<Lane>,
            $(pub $field: Vec<f32>,)*
            /// What the whole hit came to before mitigation, which bounds the minimum. 0 waives it.
            pub unmitigated: Vec<f32>,
            pub damage_type: Vec<DamageTypeId>,
        }

        impl Lanes {
            /// Spreads the gathered lanes over the columns.
            pub fn spread(&mut self) {
                let (len, padded) = (self.len(), self.len().next_multiple_of(LANES));
                if self.amount.len() < padded {
                    $(self.$field.resize(padded.next_power_of_two(), 0.0);)*
                    self.unmitigated.resize(padded.next_power_of_two(), 0.0);
                }
                self.gathered.resize(padded, Lane::default());
                for (at, &eight) in vectors(padded).zip(self.gathered.as_chunks::<LANES>().0) {
                    let [$($field),*] = f32x8::transpose(bytemuck::cast(eight));
                    $(store(&mut self.$field, at, $field);)*
                }
                self.gathered.truncate(len);
            }

            #[inline(always)]
            pub fn push(&mut self, damage_type: DamageTypeId, lane: Lane) {
                self.damage_type.push(damage_type);
                self.gathered.push(lane);
            }
        }
    };
}

lanes! {
    amount,
    /// The crit factor times the scale of power.
    gain,
    /// Flat power.
    boost,
    resistance,
    matrix,
    armor,
    penetration,
    mitigated_scale,
}

#[inline(always)]
fn bounded(amount: f32x8) -> f32x8 {
    snap_lanes(lanes::clamp(amount, 0.0, MAX_VALUE))
}

impl Lanes {
    pub fn len(&self) -> usize {
        self.gathered.len()
    }

    fn vectors(&self) -> impl Iterator<Item = usize> + use<> {
        vectors(self.len().next_multiple_of(LANES))
    }

    pub fn amplify_and_resist(&mut self, tuning: &Tuning) {
        for at in self.vectors() {
            let [amount, gain, boost, resistance]: [f32x8; 4] =
                [load(&self.amount, at), load(&self.gain, at), load(&self.boost, at), load(&self.resistance, at)];
            let amplified = bounded(amount * gain + boost);
            store(&mut self.unmitigated, at, amplified);
            store(
                &mut self.amount,
                at,
                bounded(amplified * (1.0 - lanes::min(resistance, tuning.resistance_cap.into()))),
            );
        }
    }

    pub fn apply_matrix(&mut self) {
        for at in self.vectors() {
            let amount = load::<_, f32x8>(&self.amount, at) * load::<_, f32x8>(&self.matrix, at);
            store(&mut self.amount, at, bounded(amount));
        }
    }

    pub fn apply_armor(&mut self, rules: &Armor) {
        for at in self.vectors() {
            let amount =
                through_armor(rules, load(&self.amount, at), load(&self.armor, at), load(&self.penetration, at));
            store(&mut self.amount, at, amount);
        }
    }

    pub fn round(&mut self, tuning: &Tuning) {
        for at in self.vectors() {
            let amount = bounded(load::<_, f32x8>(&self.amount, at) * load::<_, f32x8>(&self.mitigated_scale, at));
            // A product that is whole on paper may come out a few bits short: 100 at 105 % is 105, not 104.
            let nudged = amount + lanes::min(amount * (4.0 * f32::EPSILON), f32x8::splat(1.0 / 64.0));
            let whole = nudged.floor();
            let rounded = match tuning.rounding {
                Rounding::Nearest => whole + le(f32x8::splat(0.5), nudged - whole).keep(f32x8::ONE),
                Rounding::Down => whole,
                Rounding::None => amount,
            };
            let least = lanes::min(load(&self.unmitigated, at), tuning.minimum_damage.into());
            store(&mut self.amount, at, lanes::max(rounded, least));
        }
    }

    /// The sum of a hit's parts.
    pub fn total(&self, first: usize, others: &Range<u32>) -> f32 {
        others.clone().fold(self.amount[first], |sum, lane| sum + self.amount[lane as usize])
    }

    pub fn sum_unmitigated(&mut self, first: usize, others: &Range<u32>) {
        others.clone().for_each(|lane| self.unmitigated[first] += self.unmitigated[lane as usize]);
    }
}

#[inline(always)]
pub(crate) fn through_armor(rules: &Armor, amount: f32x8, armor: f32x8, penetration: f32x8) -> f32x8 {
    let negative = lt(armor, f32x8::ZERO);
    let armor = negative.pick(armor, armor * (1.0 - penetration));
    let mut through = match rules.model {
        ArmorModel::Ratio => {
            let ratio = f32x8::splat(rules.k) / (armor.abs() + rules.k);
            amount * negative.pick(2.0 - ratio, ratio)
        }
        ArmorModel::Flat => amount - armor,
        ArmorModel::Exponential => amount * power(rules.base, armor),
    };
    if let Some(base) = rules.negative_base.filter(|_| negative.any()) {
        through = negative.pick(amount * (2.0 - power(base, armor.abs())), through);
    }
    bounded(through)
}

/// wide's own `powf` differs between targets.
fn power(base: f32, exponents: f32x8) -> f32x8 {
    let power =
        |exponent: f32| maths::power(base.into(), exponent.into()).clamp(lanes::TINY.into(), MAX_VALUE.into()) as f32;
    exponents.to_array().map(power).into()
}
