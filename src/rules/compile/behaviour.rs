//! Compiles what a kind does unbidden, and progression.

use super::check::{AMOUNT, CHANCE, DISTANCE, FACTOR, VALUE_LIMIT, between};
use super::{Compiler, set};
use crate::limits::MAX_SECONDS;
use crate::rules::At;
use crate::rules::def::{CurveDef, DropDef, LeashDef, LootTableDef, RoamDef, UnitDef};
use crate::rules::tables::{Drop, Goods, Kind, Leash, LootTable, Roam, Roll, Threat, Yield};

impl Compiler<'_> {
    pub(super) fn behaviour(&mut self, at: At<'_>, def: &UnitDef, kind: &mut Kind) {
        if let Some(degrees) = def.turn_rate {
            let per_tick = self.check.number(at.key("turn_rate"), degrees, between(0.001, 1e6))
                / f64::from(self.tables.tuning.tick_rate);
            kind.turn = (per_tick < 180.0).then(|| crate::lanes::direction_at(per_tick.to_radians() as f32));
            self.tables.turns_slowly |= kind.turn.is_some();
        }
        set(
            &mut kind.rotation,
            def.rotation.as_ref().map(|entries| self.list(at.key("rotation"), entries, Self::rotation)),
        );
        set(&mut kind.attackable, def.attackable_on_command);
        set(
            &mut kind.experience_award,
            def.experience_award.map(|award| self.check.real(at.key("experience_award"), award, AMOUNT)),
        );
        kind.curve = def.curve.as_ref().map(|name| self.id(at.key("curve"), name)).or(kind.curve);
        kind.loot = def.loot.as_ref().map(|name| self.id(at.key("loot"), name)).or(kind.loot);
        kind.roam = def.roam.as_ref().map(|roam| self.roam(at.key("roam"), roam)).or(kind.roam);
        kind.leash = def.leash.as_ref().map(|leash| self.leash(at.key("leash"), leash)).or(kind.leash);
        if let Some(threat) = &def.threat {
            let help_radius =
                threat.help_radius.map(|radius| self.check.real(at.key("threat").key("help_radius"), radius, DISTANCE));
            (kind.threat, self.tables.has_threat) = (Some(Threat { help_radius }), true);
        }
        if let Some(yields) = &def.yields {
            let at = at.key("yields");
            kind.attackable |= kind.yields.is_none() && def.attackable_on_command.is_none();
            kind.yields = Some(Yield {
                resource: self.required_id(at.key("resource"), &yields.resource).unwrap_or_default(),
                amount: self.roll(at.key("amount"), yields.amount.or(Some(1.into()))),
                damage_types: self.damage_type_bits(at.key("types"), &yields.types),
            });
        }
    }

    fn roam(&mut self, at: At<'_>, def: &RoamDef) -> Roam {
        let radius = self.check.required(at.key("radius"), def.radius).unwrap_or_default();
        let pause = self.roll(at.key("pause"), def.pause.or(Some([2, 5].into())));
        self.check.number(at.key("pause"), pause.most.into(), between(0.0, MAX_SECONDS));
        let ticks = |seconds: f32| seconds * self.tables.tuning.tick_rate as f32;
        Roam {
            pause: Roll { least: ticks(pause.least), most: ticks(pause.most), whole: false },
            radius: self.check.real(at.key("radius"), radius, DISTANCE),
            speed: self.check.ratio(at.key("speed"), def.speed, 0.5, between(0.01, 100.0)),
        }
    }

    fn leash(&mut self, at: At<'_>, def: &LeashDef) -> Leash {
        Leash {
            radius: self.check.real(at.key("radius"), def.radius.unwrap_or(25.0), DISTANCE),
            speed: self.check.ratio(at.key("speed"), def.speed, 2.5, between(0.01, 100.0)),
            heals: def.heals.unwrap_or(true),
        }
    }

    pub(super) fn curve(&mut self, at: At<'_>, def: &CurveDef) -> Vec<f64> {
        self.list(at.key("experience"), &def.experience, |compiler, at, &step| {
            compiler.check.number(at, step, between(0.001, VALUE_LIMIT))
        })
    }

    pub(super) fn loot_table(&mut self, at: At<'_>, def: &LootTableDef) -> LootTable {
        LootTable {
            drops: self.list(at.key("drops"), &def.drops, Self::drop),
            one_of: self.list(at.key("one_of"), &def.one_of, Self::drop),
        }
    }

    fn drop(&mut self, at: At<'_>, def: &DropDef) -> Drop {
        if def.item.is_some() == def.resource.is_some() {
            self.check.refuse(at, "give either `item` or `resource`");
        }
        let item = def.item.as_ref().map(|name| Goods::Item(self.id(at.key("item"), name)));
        Drop {
            goods: item
                .unwrap_or_else(|| Goods::Resource(self.id_or(at.key("resource"), &def.resource, Default::default()))),
            amount: self.roll(at.key("amount"), def.amount.or(Some(1.into()))),
            chance: self.check.ratio(at.key("chance"), def.chance, 1.0, CHANCE),
            weight: self.check.real(at.key("weight"), def.weight.unwrap_or(1.0), FACTOR),
        }
    }
}
