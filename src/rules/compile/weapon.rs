//! Compiles weapons and projectiles.

use super::check::{DISTANCE, PERIOD, SECONDS, between};
use super::vocabulary::plain;
use super::{Compiler, add};
use crate::limits::{MAX_COUNT, MAX_DISTANCE, MAX_WEAPONS};
use crate::rules::def::{BurstDef, Channel, DamageDef, OnLost, ProjectileDef, WeaponDef};
use crate::rules::tables::{Projectile, Weapon};
use crate::rules::{At, ProjectileId, WeaponId};
use crate::space::half_angle_cosine;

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
        let burst = def.burst.clone().unwrap_or(BurstDef::default().count(1));
        let shots = self.check.required(at.key("burst").key("count"), burst.count).unwrap_or(1.0);
        let homing = def.projectile.as_ref().is_some_and(|projectile| projectile.homing);
        self.needs(at.key("scatter"), def.scatter.is_some(), !homing, "a projectile that does not home");
        self.tables.prevents_overkill |= def.prevent_overkill;
        let weapon = Weapon {
            windup: self.time(at.key("windup"), def.windup.unwrap_or(0.0), SECONDS),
            burst: self.check.whole(at.key("burst").key("count"), shots, between(1.0, MAX_COUNT.into())),
            burst_every: self.time(at.key("burst").key("every"), burst.every.unwrap_or(0.0), SECONDS),
            arc: def.arc.map(|degrees| half_angle_cosine(self.check.real(at.key("arc"), degrees, between(0.1, 360.0)))),
            scatter: self.check.real(at.key("scatter"), def.scatter.unwrap_or(0.0), DISTANCE),
            bounce: def.bounce.as_ref().map(|bounce| self.bounce(at.key("bounce"), bounce)),
            prevent_overkill: def.prevent_overkill,
            damage: self.damage(at, "damage", &damage),
            hits: self.check.whole(at.key("hits"), def.hits.unwrap_or(1.0), between(1.0, MAX_WEAPONS as f64)),
            interval: self.time(at.key("interval"), def.interval.unwrap_or(1.0), PERIOD),
            range: range as f32,
            min_range: self.check.real(at.key("min_range"), def.min_range.unwrap_or(0.0), between(0.0, range)),
            targets: self.filter(at.key("targets"), &def.targets),
            projectile: def.projectile.as_ref().map(|def| self.projectile(at.key("projectile"), def)),
            splash: def.splash.as_ref().map(|def| self.splash(at.key("splash"), def)),
        };
        if weapon.windup + weapon.burst_every.scaled((weapon.burst - 1).into()) > weapon.interval {
            self.check.refuse(at.key("interval"), "the wind-up and the burst must fit in the interval");
        }
        if weapon.min_range > 0.0 && weapon.range > weapon.min_range {
            let room = weapon.range - weapon.min_range;
            self.tables.narrowest_range = Some(crate::lanes::lesser(room, self.tables.narrowest_range.unwrap_or(room)));
        }
        self.name_by_path::<WeaponId>(at, def, plain);
        add(&mut self.tables.weapons, weapon)
    }

    pub(super) fn projectile(&mut self, at: At<'_>, def: &ProjectileDef) -> u32 {
        let speed = self.check.required(at.key("speed"), def.speed).unwrap_or(1.0);
        let speed = self.check.real(at.key("speed"), speed, between(0.001, MAX_DISTANCE.into()));
        let on_lost = def.on_lost.unwrap_or(OnLost::FlyOn);
        self.needs(at.key("on_lost"), def.on_lost.is_some(), def.homing, "`homing = true`");
        self.needs(
            at.key("retarget_radius"),
            def.retarget_radius.is_some(),
            on_lost == OnLost::Retarget,
            "`on_lost = \"retarget\"`",
        );
        self.tables.shots_can_fizzle |= def.lifetime.is_some() || on_lost != OnLost::FlyOn;
        let projectile = Projectile {
            speed,
            homing: def.homing,
            on_lost,
            retarget_radius: self.check.real(at.key("retarget_radius"), def.retarget_radius.unwrap_or(10.0), DISTANCE),
            lifetime: def.lifetime.map(|seconds| self.time(at.key("lifetime"), seconds, PERIOD).next_tick()),
            arc_height: self.check.real(at.key("arc_height"), def.arc_height.unwrap_or(0.0), DISTANCE),
        };
        self.name_by_path::<ProjectileId>(at, def, plain);
        add(&mut self.tables.projectiles, projectile)
    }
}
