//! Compiles modifiers, traits, immunities and auras.

use super::check::{DISTANCE, FACTOR, PERIOD, between};
use super::{Compiler, add};
use crate::limits::MAX_WEAPONS;
use crate::rules::def::{Affects, Anchor, AuraDef, ImmunitiesDef, ModifierDef, SourceDef, TraitsDef};
use crate::rules::tables::{AreaEffect, Aura, Effect, Falloff, Grant};
use crate::rules::{At, BuffId, Definition, Immunity, Modifier, Operation, Override, Source, StatId, Time, Trait};
use crate::space::Shape;

impl Compiler<'_> {
    /// `inherited`, with each list that the definition gives replaced.
    pub(super) fn source(&mut self, at: At<'_>, def: &SourceDef<'_>, priority: i32, inherited: Source) -> Source {
        let mut source = inherited;
        if let Some(modifiers) = def.modifiers {
            source.modifiers = self.modifiers(at.key("modifiers"), modifiers, priority);
        }
        if let Some(traits) = def.traits {
            source.overrides =
                self.list(at.key("traits"), traits, |compiler, at, def| compiler.traits(at, def, priority)).concat();
        }
        if let Some(tags) = def.tags {
            source.tags = self.tags(at.key("tags"), tags);
        }
        if let Some(immunities) = def.immune_to {
            source.immunities = self.immunities(at.key("immune_to"), immunities);
        }
        if let Some(auras) = def.auras {
            self.check.at_most(at.key("auras"), auras.len(), MAX_WEAPONS);
            source.auras = self.list(at.key("auras"), auras, Self::aura);
        }
        if let Some(procs) = def.procs {
            source.procs = self.list(at.key("procs"), procs, Self::proc);
        }
        if let Some(abilities) = def.abilities {
            source.abilities = self.ids(at.key("abilities"), abilities);
        }
        source
    }

    pub(super) fn modifiers(&mut self, at: At<'_>, defs: &[ModifierDef], priority: i32) -> Vec<Modifier> {
        self.list(at, defs, |compiler, at, def| compiler.modifier(at, def, priority)).concat()
    }

    fn priority(&mut self, at: At<'_>, given: Option<f64>, usual: i32) -> i32 {
        let bounds = between(i32::MIN.into(), i32::MAX.into());
        given.map_or(usual, |given| self.check.integer(at.key("priority"), given, bounds) as i32)
    }

    fn modifier(&mut self, at: At<'_>, def: &ModifierDef, priority: i32) -> Vec<Modifier> {
        let priority = self.priority(at, def.priority, priority);
        let Some(stat) = self.required_id::<StatId>(at.key("stat"), &def.stat) else { return Vec::new() };
        let operations = [
            ("add", def.add, Operation::Add, self.addend_bounds(stat)),
            ("increase", def.increase, Operation::Increase, between(-1.0, 1e6)),
            ("multiply", def.multiply, Operation::Multiply, FACTOR),
            ("set", def.set, Operation::Set { priority }, self.stat_bounds[stat.index()]),
        ];
        let given = operations.into_iter().filter_map(|(key, value, operation, bounds)| {
            Some(Modifier { stat, operation, value: self.check.real(at.key(key), value?.0, bounds) })
        });
        let modifiers: Vec<_> = given.collect();
        if modifiers.is_empty() {
            self.check.refuse(at, "give `add`, `increase`, `multiply` or `set`");
        }
        modifiers
    }

    fn traits(&mut self, at: At<'_>, def: &TraitsDef, priority: i32) -> Vec<(Override, i32)> {
        let priority = self.priority(at, def.priority, priority);
        let traits = [
            def.movement.map(Trait::Movement),
            def.armor_type.as_ref().map(|name| Trait::ArmorType(self.id(at.key("armor_type"), name))),
            def.attack_type.as_ref().map(|name| Trait::AttackType(self.id(at.key("attack_type"), name))),
            def.damage_type.as_ref().map(|name| Trait::DamageType(self.id(at.key("damage_type"), name))),
            def.can_act.map(Trait::CanAct),
            def.can_move.map(Trait::CanMove),
            def.can_attack.map(Trait::CanAttack),
            def.can_cast.map(Trait::CanCast),
            def.invulnerable.map(Trait::Invulnerable),
            def.stealth.map(Trait::Stealth),
            def.detection.map(Trait::Detection),
        ];
        let deliveries = [
            def.projectile.as_ref().map(|def| Override::Projectile(self.projectile(at.key("projectile"), def))),
            def.splash.as_ref().map(|def| Override::Splash(self.splash(at.key("splash"), def))),
        ];
        let overrides = traits.into_iter().flatten().map(Override::Trait).chain(deliveries.into_iter().flatten());
        overrides.map(|value| (value, priority)).collect()
    }

    fn immunities(&mut self, at: At<'_>, def: &ImmunitiesDef) -> Vec<Immunity> {
        let damage = self.ids(at.key("damage"), &def.damage).into_iter().map(Immunity::Damage);
        let buffs = self.ids(at.key("buffs"), &def.buffs).into_iter().map(Immunity::Buff);
        damage.chain(def.controls.iter().copied().map(Immunity::Control)).chain(buffs).collect()
    }

    fn aura(&mut self, at: At<'_>, def: &AuraDef) -> u32 {
        let every = self.time(at.key("every"), def.every.unwrap_or(0.5), PERIOD);
        let radius = self.check.required(at.key("radius"), def.radius).unwrap_or_default();
        let buff: BuffId = self.required_id(at.key("buff"), &def.buff).unwrap_or_default();
        // It must last until the next grant, and must not outlast the emitter for good.
        let duration = self.authored_duration(buff).unwrap_or_default().max(Time::at(every.next_tick()));
        let grant = add(&mut self.tables.grants, Grant::Buff { buff, duration, from_aura: true });
        let area = AreaEffect {
            shape: Shape::Circle { radius: self.check.real(at.key("radius"), radius, DISTANCE) },
            anchor: Anchor::Attacker,
            falloff: Falloff::None,
            side_falloff: Falloff::None,
            affects: def.affects.unwrap_or(Affects::Allies),
            targets: Some(self.filter(at.key("targets"), &def.targets)),
            corpses: false,
            damage: None,
            effects: self.effect_list(vec![Effect::Grant(grant)]),
        };
        let area = add(&mut self.tables.areas, area);
        let aura = Aura { every, area, buff, group: self.group(&def.group), enabled: def.enabled.unwrap_or(true) };
        add(&mut self.tables.auras, aura)
    }
}
