//! Compiles effects.

use super::check::{AMOUNT, CHANCE, DISTANCE, FACTOR, PERIOD, SIGNED, between};
use super::{Compiler, add};
use crate::limits::{MAX_EFFECT_DEPTH, MAX_EFFECTS};
use crate::rules::def::{BonusDef, BuffDef, Channel, Control, DamageDef, DispelDef, EffectDef, PartDef, PoolChangeDef};
use crate::rules::tables::{Bonus, Damage, Dispel, Effect, Effects, Form, Grant, Level, Part};
use crate::rules::{At, AttackTypeId, DamageTypeId, TagId, Tags, Time};

impl Compiler<'_> {
    pub(super) fn effects(&mut self, at: At<'_>, defs: &[EffectDef]) -> Effects {
        if self.effect_depth == MAX_EFFECT_DEPTH && !defs.is_empty() {
            self.check.refuse(at, format!("effects nest deeper than the limit of {MAX_EFFECT_DEPTH}"));
            return Effects::default();
        }
        self.check.at_most(at, defs.len(), MAX_EFFECTS);
        self.effect_depth += 1;
        let effects = self.list(at, defs, Self::effect);
        self.effect_depth -= 1;
        self.effect_list(effects)
    }

    pub(super) fn effect_list(&mut self, effects: Vec<Effect>) -> Effects {
        let start = self.tables.effects.len() as u32;
        self.tables.effects.extend(effects);
        Effects { start, end: self.tables.effects.len() as u32 }
    }

    fn effect(&mut self, at: At<'_>, def: &EffectDef) -> Effect {
        let grant = match def {
            EffectDef::Damage(damage) => return Effect::Damage(self.damage(at.key("damage"), "amount", damage)),
            EffectDef::Area(area) => return Effect::Area(self.area_effect(at.key("area"), area)),
            EffectDef::OnSelf(effects) => return Effect::OnSelf(self.effects(at.key("on_self"), effects)),
            EffectDef::Zone(zone) => return self.zone(at.key("zone"), zone),
            EffectDef::Volley(volley) => return self.volley(at.key("volley"), volley),
            EffectDef::Chain(chain) => return self.chain(at.key("chain"), chain),
            EffectDef::Summon(summon) => return self.summon(at.key("summon"), summon),
            EffectDef::Custom(name) => return Effect::Custom(self.id(at.key("custom"), name)),
            EffectDef::Blink(blink) => Grant::Blink(
                blink
                    .distance
                    .map_or(f32::MAX, |most| self.check.real(at.key("blink").key("distance"), most, DISTANCE)),
            ),
            EffectDef::Dodge(dash) => self.dash(at.key("dodge"), dash, true),
            EffectDef::Knockback(dash) => self.dash(at.key("knockback"), dash, false),
            EffectDef::RefreshCooldowns(refresh) => self.refresh(at.key("refresh_cooldowns"), refresh),
            EffectDef::Taunt(seconds) => {
                let seconds = self.check.number(at.key("taunt"), *seconds, PERIOD);
                let buff = self.implied_buff(
                    at.key("taunt"),
                    &BuffDef::default().control(Control::Taunt).duration(seconds),
                    false,
                );
                Grant::Taunt(add(&mut self.tables.grants, buff))
            }
            EffectDef::AddThreat(amount) => {
                Grant::Threat { amount: self.check.real(at.key("add_threat"), *amount, AMOUNT), engaged: false }
            }
            EffectDef::ShedThreat(share) => Grant::ShedThreat(self.check.real(at.key("shed_threat"), share.0, CHANCE)),
            EffectDef::Experience(amount) => Grant::Experience(self.check.real(at.key("experience"), *amount, AMOUNT)),
            EffectDef::Heal(heal) => {
                Grant::Heal { amount: self.roll(at.key("heal").key("amount"), heal.amount), can_crit: heal.can_crit }
            }
            EffectDef::Restore(change) => self.pool_change(at.key("restore"), change, 1.0),
            EffectDef::Drain(change) => self.pool_change(at.key("drain"), change, -1.0),
            EffectDef::ApplyBuff(apply) => {
                let at = at.key("apply_buff");
                let buff = self.required_id(at, &apply.buff).unwrap_or_default();
                let duration = apply.duration.map(|seconds| self.time(at.key("duration"), seconds, PERIOD));
                Grant::Buff {
                    buff,
                    duration: duration.or(self.authored_duration(buff)).unwrap_or(Time::NEVER),
                    from_aura: false,
                }
            }
            EffectDef::Dispel(dispel) => Grant::Dispel(self.dispel(at.key("dispel"), dispel)),
            EffectDef::Revive(health) => Grant::Revive(self.level(at.key("revive"), *health)),
        };
        let grant = add(&mut self.tables.grants, grant);
        if matches!(def, EffectDef::Blink(_) | EffectDef::Dodge(_)) {
            Effect::Move(grant)
        } else {
            Effect::Grant(grant)
        }
    }

    /// Weapons and effects spell the key of the amount differently.
    pub(super) fn damage(&mut self, at: At<'_>, amount_key: &str, def: &DamageDef) -> u32 {
        let damage = Damage {
            amount: self.roll(at.key(amount_key), def.amount),
            form: Form {
                damage_type: self.id_or(at.key("type"), &def.damage_type, DamageTypeId::PHYSICAL),
                attack_type: self.id_or(at.key("attack_type"), &def.attack_type, AttackTypeId::NORMAL),
                channel: def.channel.unwrap_or(Channel::Magic),
                ignore_armor: def.ignore_armor,
            },
            can_crit: def.can_crit,
            parts: self.list(at.key("parts"), &def.parts, Self::part),
            bonuses: self.list(at.key("bonuses"), &def.bonuses, Self::bonus),
            on_hit: self.effects(at.key("on_hit"), &def.on_hit),
        };
        add(&mut self.tables.damages, damage)
    }

    fn against(&mut self, at: At<'_>, tag: &Option<String>) -> Tags {
        tag.as_ref().map_or(0, |name| 1 << self.id::<TagId>(at.key("against"), name).number())
    }

    fn part(&mut self, at: At<'_>, def: &PartDef) -> Part {
        Part {
            amount: self.roll(at.key("amount"), def.amount),
            damage_type: self.id_or(at.key("type"), &def.damage_type, DamageTypeId::PHYSICAL),
            against: self.against(at, &def.against),
        }
    }

    fn bonus(&mut self, at: At<'_>, def: &BonusDef) -> Bonus {
        self.check.required(at.key("against"), def.against.as_ref());
        if def.add.is_none() && def.multiply.is_none() {
            self.check.refuse(at, "give `add` or `multiply`");
        }
        Bonus {
            against: self.against(at, &def.against),
            add: self.check.real(at.key("add"), def.add.unwrap_or(0.0), SIGNED),
            multiply: self.check.ratio(at.key("multiply"), def.multiply, 1.0, FACTOR),
        }
    }

    fn pool_change(&mut self, at: At<'_>, def: &PoolChangeDef, sign: f64) -> Grant {
        let amount = self.check.required(at.key("amount"), def.amount);
        let Level { value, share } = amount.map_or(Level::FULL, |amount| self.level(at.key("amount"), amount));
        let pool = self.required_id(at.key("pool"), &def.pool).unwrap_or_default();
        Grant::Restore { pool, amount: Level { value: sign * value, share: sign * share } }
    }

    fn dispel(&mut self, at: At<'_>, def: &DispelDef) -> Dispel {
        Dispel {
            harmful: def.harmful,
            controls: def.controls.iter().fold(0, |bits, &control| bits | 1 << control as u8),
            buffs: self.ids(at.key("buffs"), &def.buffs),
            count: def.count.map(|count| self.check.whole(at.key("count"), count, between(1.0, 1e6)) as usize),
        }
    }
}
