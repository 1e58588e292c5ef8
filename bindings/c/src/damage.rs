//! The host's own hits, heals, buffs and effects.

use crate::arguments::offer;
use crate::battle::Battle;
use crate::casts::Target;
use crate::commands::{command, command_with_reply};
use crate::ids::{AttackTypeId, BuffId, DamageTypeId, EffectId, id};
use crate::status::{Checked, Status};
use crate::values::{UnitId, all};
use bytemuck::CheckedBitPattern;
use maniple::{Command, Reply};
use std::mem::MaybeUninit;

/// How a hit is delivered, which decides the power stat that scales it.
#[derive(Clone, Copy, Debug, PartialEq, CheckedBitPattern)]
#[repr(u32)]
pub enum Channel {
    /// Scaled by `physical_power`.
    Melee,
    /// Scaled by `physical_power`.
    Ranged,
    /// Scaled by `spell_power`.
    Magic,
    /// One that this list lacks, which cannot be given.
    Other = 255,
}

accept!(Channel => maniple::def::Channel: Melee Ranged Magic, not Other);
report!(maniple::def::Channel => Channel: Melee Ranged Magic, else Other);

/// How a hit came about, which decides the rules on evasion, crits, thorns and leech.
#[derive(Clone, Copy, Debug, PartialEq, CheckedBitPattern)]
#[repr(u32)]
pub enum DamageSource {
    /// A weapon without a projectile, on its target.
    Melee,
    /// A weapon's projectile, on its target.
    Ranged,
    /// A weapon's splash, on anyone but its target.
    Splash,
    /// An ability, or an effect that the host ran for a unit.
    Ability,
    /// A buff's pulse.
    Pulse,
    /// Thorns.
    Reflection,
    /// The effects of a proc.
    Proc,
    /// Something that no unit caused, such as lava or hunger.
    Environment,
    /// One that this list lacks, which cannot be given.
    Other = 255,
}

accept!(DamageSource => maniple::DamageSource:
    Melee Ranged Splash Ability Pulse Reflection Proc Environment, not Other);
report!(maniple::DamageSource => DamageSource:
    Melee Ranged Splash Ability Pulse Reflection Proc Environment, else Other);

/// A hit that the host deals. Past its amount, zeros make it physical melee damage from the environment.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Damage {
    /// How much, before mitigation.
    pub amount: f32,
    /// Its type.
    pub damage_type: DamageTypeId,
    /// Its row of the damage matrix.
    pub attack_type: AttackTypeId,
    /// Who deals it, with its crits, power, penetration and leech, or no unit.
    pub attacker: UnitId,
    /// Its channel.
    pub channel: MaybeUninit<Channel>,
    /// What it counts as, if `has_source` is set.
    pub source: MaybeUninit<DamageSource>,
    /// Without this, it counts as an ability if it has an attacker, and otherwise as the environment.
    pub has_source: bool,
    /// Whether it skips the armor stage.
    pub ignore_armor: bool,
}

impl Damage {
    unsafe fn checked(&self, rules: &maniple::Rules) -> Checked<maniple::Damage> {
        let damage = maniple::Damage::new(self.amount).channel(Channel::checked(self.channel)?);
        let damage = damage.of_type(id(rules, self.damage_type)?).attack_type(id(rules, self.attack_type)?);
        let damage = self.attacker.some().map_or(damage, |attacker| damage.by(attacker));
        let damage = if self.ignore_armor { damage.ignoring_armor() } else { damage };
        Ok(if self.has_source { damage.source(DamageSource::checked(self.source)?) } else { damage })
    }
}

/// A buff to apply, and how.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct BuffApplication {
    /// The buff.
    pub buff: BuffId,
    /// For how long, or 0 for its own duration. Infinity makes it permanent.
    pub seconds: f32,
    /// Who is credited with its pulses and causes its charm, taunt, fear or knockback, or no unit.
    pub applier: UnitId,
}

impl BuffApplication {
    fn checked(&self, rules: &maniple::Rules) -> Checked<maniple::BuffApplication> {
        let buff = maniple::BuffApplication::new(id(rules, self.buff)?);
        let buff = self.applier.some().map_or(buff, |applier| buff.by(applier));
        Ok(if self.seconds == 0.0 { buff } else { buff.lasting(self.seconds) })
    }
}

/// Deals a hit to each unit through the whole pipeline, with all that follows from it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_damage(
    battle: *mut Battle,
    units: *const UnitId,
    count: usize,
    damage: *const Damage,
) -> Status {
    command(battle, |rules| {
        Ok(Command::Damage { victims: all(list!(units, count)), damage: given!(damage).checked(rules)? })
    })
}

/// Heals each living unit. The healer, whose crit chance applies, may be no unit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_heal(
    battle: *mut Battle,
    units: *const UnitId,
    count: usize,
    amount: f32,
    healer: UnitId,
) -> Status {
    command(battle, |_| Ok(Command::Heal { units: all(list!(units, count)), amount, healer: healer.some() }))
}

/// Brings corpses back where they lie, with this much health: at least 1, at most their maximum.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_revive(
    battle: *mut Battle,
    units: *const UnitId,
    count: usize,
    health: f64,
) -> Status {
    command(battle, |_| Ok(Command::Revive { units: all(list!(units, count)), health }))
}

/// Runs one of the rules' named effects on each target. The causer may be no unit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_run_effect(
    battle: *mut Battle,
    effect: EffectId,
    targets: *const Target,
    count: usize,
    causer: UnitId,
) -> Status {
    command(battle, |rules| {
        let targets: Checked<_> = list!(targets, count).iter().map(|target| target.checked()).collect();
        Ok(Command::RunEffect { effect: id(rules, effect)?, targets: targets?, by: causer.some() })
    })
}

unsafe fn offer_count(place: *mut usize, reply: Reply) {
    offer(place, if let Reply::Count(count) = reply { count } else { 0 });
}

/// Applies a buff. Unless `applied` is null, it gets how many of the units the buff took on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_apply_buff(
    battle: *mut Battle,
    units: *const UnitId,
    count: usize,
    buff: *const BuffApplication,
    applied: *mut usize,
) -> Status {
    let apply =
        |rules: &_| Ok(Command::ApplyBuff { units: all(list!(units, count)), buff: given!(buff).checked(rules)? });
    command_with_reply(battle, apply, |reply| offer_count(applied, reply))
}

/// Removes every instance of a buff. Unless `removed` is null, it gets how many there were.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_remove_buff(
    battle: *mut Battle,
    units: *const UnitId,
    count: usize,
    buff: BuffId,
    removed: *mut usize,
) -> Status {
    let remove = |rules: &_| Ok(Command::RemoveBuff { units: all(list!(units, count)), buff: id(rules, buff)? });
    command_with_reply(battle, remove, |reply| offer_count(removed, reply))
}
