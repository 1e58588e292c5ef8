//! Turns one swing of a weapon into hits.

use super::Scene;
use crate::lanes::{greater, lesser};
use crate::limits::MAX_VALUE;
use crate::rules::def::Affects;
use crate::rules::tables::{AreaEffect, Roll, UnitFilter};
use crate::state::{Cause, DamageSource, Dice, Hit, Offense, Outbox};

impl<'a> Scene<'a> {
    /// The same for a weapon, whose wielder has a say in its amount and types.
    #[inline(always)]
    pub(crate) fn weapon_hit(&self, damage: u32, cause: &Cause, dice: Dice, roll: impl FnOnce(Roll) -> f32) -> Hit {
        let offense = &self.facts.stat_blocks.get(cause.dealer.stat_block).offense;
        let mut hit =
            self.hit_for(damage, cause, dice, with_bonus(offense, roll(self.tables.damages[damage as usize].amount)));
        hit.form.damage_type = offense.damage_type.unwrap_or(hit.form.damage_type);
        hit.form.attack_type = offense.attack_type.unwrap_or(hit.form.attack_type);
        hit
    }

    #[inline(always)]
    pub fn splash_of(&self, weapon: u32, offense: &Offense) -> Option<&'a AreaEffect> {
        offense.splash.or(self.tables.weapons[weapon as usize].splash).map(|area| &self.tables.areas[area as usize])
    }

    /// Lands one swing of a weapon.
    #[inline(always)]
    pub fn strike(&self, weapon: u32, cause: &Cause, out: &mut Outbox) {
        let offense = &self.facts.stat_blocks.get(cause.dealer.stat_block).offense;
        let (def, splash) = (&self.tables.weapons[weapon as usize], self.splash_of(weapon, offense));
        for number in 0..def.hits {
            let dice = Dice(cause.dice.0.wrapping_add(number));
            let hit = self.weapon_hit(def.damage, cause, dice, |roll| dice.amount(roll));
            // A shot that splashes has no hit but the splash, unless that has damage of its own.
            let direct = cause.source == DamageSource::Melee || splash.is_none_or(|splash| splash.damage.is_some());
            if let Some(victim) = cause.target.filter(|_| direct) {
                out.mail.hits.post(Hit { victim, ..hit });
            }
            if let Some(splash) = splash {
                self.splash(splash, &def.targets, hit, direct, cause, out);
            }
            if let Some(bounce) = def.bounce.as_ref().filter(|bounce| cause.target.is_some() && out.spend(bounce.count))
            {
                self.bounce(
                    bounce,
                    Affects::Enemies,
                    &def.targets,
                    cause,
                    |&Cause { target, scale, origin, .. }| {
                        target.into_iter().for_each(|victim| {
                            out.mail.hits.post(Hit { victim, scale, origin, source: DamageSource::Splash, ..hit })
                        });
                    },
                );
            }
        }
    }

    #[inline(never)]
    fn splash(
        &self,
        splash: &AreaEffect,
        weapon_targets: &UnitFilter,
        hit: Hit,
        direct: bool,
        cause: &Cause,
        out: &mut Outbox,
    ) {
        let offense = &self.facts.stat_blocks.get(cause.dealer.stat_block).offense;
        if !out.spend(1) {
            return;
        }
        let own = |roll: Roll| Hit {
            amount: with_bonus(offense, hit.dice.branch(0).amount(roll)),
            dice: hit.dice.branch(1),
            ..hit
        };
        let hit = splash.damage.map_or(hit, own);
        self.each_in(splash, splash.targets.as_ref().unwrap_or(weapon_targets), cause, |body, origin, scale| {
            let aimed_at = cause.target == Some(body.row);
            let struck = aimed_at && direct;
            if !struck || splash.damage.is_some() {
                let source = if aimed_at && !struck { cause.source } else { DamageSource::Splash };
                out.mail.hits.post(Hit { victim: body.row, scale, origin, source, runs_on_hit: !struck, ..hit });
            }
        });
    }
}

#[inline(always)]
fn with_bonus(offense: &Offense, amount: f32) -> f32 {
    lesser(greater(offense.weapon_bonus.to(amount), 0.0), MAX_VALUE)
}
