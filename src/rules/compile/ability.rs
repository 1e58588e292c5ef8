//! Compiles abilities, rotations and procs.

use super::check::{CHANCE, DISTANCE, PERIOD, SECONDS, between};
use super::vocabulary::plain;
use super::{Compiler, add, bits};
use crate::limits::{MAX_CHAIN_DEPTH, MAX_COUNT};
use crate::rules::def::{
    AbilityDef, Affects, CooldownClass, OnDamage, ProcDef, RotationDef, TargetRule, Targeting, Trigger,
};
use crate::rules::tables::{Ability, Grant, Proc, Rotation};
use crate::rules::{At, Definition, ProcId};

impl Compiler<'_> {
    pub(super) fn ability(&mut self, at: At<'_>, def: &AbilityDef) -> Ability {
        let (table, on_damage) = (at.key("cost"), def.on_damage.unwrap_or(OnDamage::Ignore));
        let costs = def
            .cost
            .iter()
            .map(|(name, &cost)| (self.id(table.key(name), name), self.level(table.key(name), cost)))
            .collect();
        self.needs(at.key("charge_time"), def.charge_time.is_some(), def.charges.is_some(), "`charges`");
        self.needs(
            at.key("pushback"),
            def.pushback.is_some(),
            on_damage == OnDamage::Pushback,
            "`on_damage = \"pushback\"`",
        );
        self.tables.seeks_corpses |= def.corpses;
        Ability {
            targeting: def.target.unwrap_or(Targeting::Unit),
            range: self.check.real(at.key("range"), def.range.unwrap_or(0.0), DISTANCE),
            affects: def.affects.unwrap_or(Affects::Enemies),
            targets: self.filter(at.key("targets"), &def.targets),
            corpses: def.corpses,
            costs,
            cast_time: self.time(at.key("cast_time"), def.cast_time.unwrap_or(0.0), SECONDS),
            channel: def
                .channel
                .as_ref()
                .map(|channel| self.lasting(at.key("channel"), channel.duration, channel.every)),
            cooldown: self.time(at.key("cooldown"), def.cooldown.unwrap_or(0.0), SECONDS),
            charges: def.charges.map(|charges| {
                let seconds = self.check.required(at.key("charge_time"), def.charge_time).unwrap_or(1.0);
                (
                    self.check.whole(at.key("charges"), charges, between(1.0, MAX_COUNT.into())),
                    self.time(at.key("charge_time"), seconds, PERIOD),
                )
            }),
            class: def.cooldown_class.unwrap_or(CooldownClass::Skill),
            global_cooldown: def.global_cooldown.unwrap_or(true),
            on_damage,
            pushback: self.time(at.key("pushback"), def.pushback.unwrap_or(0.5), SECONDS),
            effects: self.effects(at.key("effects"), &def.effects),
        }
    }

    pub(super) fn rotation(&mut self, at: At<'_>, def: &RotationDef) -> Rotation {
        let mut share = |key, share, default| self.check.ratio(at.key(key), share, default, CHANCE);
        let own_health = share("health_above", def.health_above, 0.0)..=share("health_below", def.health_below, 1.0);
        let target_health = share("target_health_below", def.target_health_below, 1.0);
        if own_health.is_empty() {
            self.check.refuse(at.key("health_above"), "`health_above` exceeds `health_below`");
        }
        let (rule, ability) =
            (def.target.unwrap_or(TargetRule::Current), self.required_id(at.key("ability"), &def.ability));
        let at_unit =
            ability.is_some_and(|id: crate::AbilityId| self.tables.abilities[id.index()].targeting == Targeting::Unit);
        self.needs(
            at.key("target"),
            rule == TargetRule::Away,
            !at_unit,
            "an ability that is aimed at a point or a direction",
        );
        self.tables.compares_health |= rule == TargetRule::Weakest || target_health < 1.0;
        let every = self.time(at.key("every"), def.every.unwrap_or(0.0), SECONDS);
        Rotation { ability: ability.unwrap_or_default(), rule, own_health, target_health, every }
    }

    pub(super) fn proc(&mut self, at: At<'_>, def: &ProcDef) -> u32 {
        let trigger = self.check.required(at.key("on"), def.on).unwrap_or(Trigger::Death);
        let of_hits = !matches!(trigger, Trigger::Cast | Trigger::Dodge | Trigger::Death);
        let matchers = [
            ("types", def.types.len()),
            ("sources", def.sources.len()),
            ("channels", def.channels.len()),
            ("projectile", def.projectile.iter().len()),
        ];
        for (key, given) in matchers {
            self.needs(at.key(key), given > 0, of_hits, "an `on` that comes with a hit");
        }
        let place = self.name_by_path::<ProcId>(at, def, plain) as u32;
        let proc = Proc {
            grant: add(&mut self.tables.grants, Grant::Proc(place)),
            trigger,
            chance: self.check.ratio(at.key("chance"), def.chance, 1.0, CHANCE),
            cooldown: self.time(at.key("cooldown"), def.cooldown.unwrap_or(0.0), SECONDS),
            damage_types: self.damage_type_bits(at.key("types"), &def.types),
            sources: bits(def.sources.iter().map(|&source| source as u8)),
            channels: bits(def.channels.iter().map(|&channel| channel as u8)),
            projectile: def.projectile,
            abilities: self.ids(at.key("abilities"), &def.abilities),
            targets: self.filter(at.key("targets"), &def.targets),
            chain_depth: self.check.whole(
                at.key("chain_depth"),
                def.chain_depth.unwrap_or(0.0),
                between(0.0, MAX_CHAIN_DEPTH.into()),
            ) as u16,
            effects: self.effects(at.key("effects"), &def.effects),
        };
        add(&mut self.tables.procs, proc)
    }
}
