//! Compiles weapons and projectiles.

use super::check::{DISTANCE, PERIOD, between};
use super::{Compiler, add};
use crate::limits::{MAX_DISTANCE, MAX_WEAPONS};
use crate::rules::At;
use crate::rules::def::{Channel, DamageDef, ProjectileDef, WeaponDef};
use crate::rules::tables::{Projectile, Weapon};

impl Compiler<'_> {
    pub(super) fn weapons(&mut self, at: At<'_>, defs: &[WeaponDef]) -> Vec<u32> {
        self.check.at_most(at, defs.len(), MAX_WEAPONS);
        self.list(at, defs, Self::weapon)
    }

    fn weapon(&mut self, at: At<'_>, def: &WeaponDef) -> u32 {
        let damage = DamageDef {
            amount: def.damage,
            damage_type: def.damage_type.clone(),
            attack_type: def.attack_type.clone(),
            channel: def.channel.or(Some(if def.projectile.is_some() { Channel::Ranged } else { Channel::Melee })),
            parts: def.parts.clone(),
            bonuses: def.bonuses.clone(),
            ignore_armor: def.ignore_armor,
            can_crit: None,
            on_hit: def.on_hit.clone(),
        };
        let range = self.check.number(at.key("range"), def.range.unwrap_or(0.0), DISTANCE);
        let weapon = Weapon {
            damage: self.damage(at, "damage", &damage),
            hits: self.check.whole(at.key("hits"), def.hits.unwrap_or(1.0), between(1.0, MAX_WEAPONS as f64)),
            interval: self.time(at.key("interval"), def.interval.unwrap_or(1.0), PERIOD),
            range: range as f32,
            min_range: self.check.real(at.key("min_range"), def.min_range.unwrap_or(0.0), between(0.0, range)),
            targets: self.filter(at.key("targets"), &def.targets),
            projectile: def.projectile.as_ref().map(|def| self.projectile(at.key("projectile"), def)),
            splash: def.splash.as_ref().map(|def| self.splash(at.key("splash"), def)),
        };
        add(&mut self.tables.weapons, weapon)
    }

    pub(super) fn projectile(&mut self, at: At<'_>, def: &ProjectileDef) -> u32 {
        let speed = self.check.required(at.key("speed"), def.speed).unwrap_or(1.0);
        let speed = self.check.real(at.key("speed"), speed, between(0.001, MAX_DISTANCE.into()));
        add(&mut self.tables.projectiles, Projectile { speed, homing: def.homing })
    }
}
