//! Gives every name an id, before anything refers to one.

use super::Compiler;
use super::check::{AMOUNT, Bounds, CHANCE, DISTANCE, FACTOR, SIGNED, between, fraction};
use crate::lanes::LANES;
use crate::limits::{MAX_DEFINITIONS, MAX_FACTIONS, MAX_STATS, MAX_TAGS, MAX_TYPES};
use crate::rules::Listed;
use crate::rules::def::Labels;
use crate::rules::tables::{DamageType, PoolStats, USUAL_PRIORITY};
use crate::rules::{
    AbilityId, ArmorTypeId, At, AttackTypeId, BuffId, CurveId, CustomEffectId, DamageTypeId, Definition, EffectId,
    FactionId, Info, ItemId, KindId, LootTableId, Operation, PoolId, ResourceId, SlotId, StatId, TagId, UpgradeId,
};

/// A weakness may be large, but a resistance of 25 is a percentage without its sign.
const RESISTANCE: Bounds = fraction(-5.0, 1.0);

pub(super) fn plain(name: &str) -> Info {
    Info { name: name.into(), display_name: name.into(), ..Info::default() }
}

fn labelled(labels: &Labels) -> impl Iterator<Item = Info> {
    labels.0.iter().map(|(name, def)| def.info(name, None))
}

macro_rules! infos {
    ($defs:expr) => {
        $defs.iter().map(|(name, def)| def.info(name, None))
    };
}

impl Compiler<'_> {
    /// Returns whether every list is within its limit.
    pub(super) fn vocabulary(&mut self) -> bool {
        let def = self.def;
        let within_limits = [
            self.declare::<FactionId>("factions", &[], infos!(def.factions), MAX_FACTIONS),
            self.declare::<KindId>("units", &[], infos!(def.units), MAX_DEFINITIONS),
            self.declare::<BuffId>("buffs", &[], infos!(def.buffs), MAX_DEFINITIONS),
            self.declare::<ItemId>("items", &[], infos!(def.items), MAX_DEFINITIONS),
            self.declare::<UpgradeId>("upgrades", &[], infos!(def.upgrades), MAX_DEFINITIONS),
            self.declare::<EffectId>("effects", &[], infos!(def.effects), MAX_DEFINITIONS),
            self.declare::<AbilityId>("abilities", &[], infos!(def.abilities), MAX_DEFINITIONS),
            self.declare::<CurveId>("curves", &[], infos!(def.curves), MAX_DEFINITIONS),
            self.declare::<LootTableId>("loot_tables", &[], infos!(def.loot_tables), MAX_DEFINITIONS),
            self.declare::<ResourceId>("resources", &[], labelled(&def.resources), MAX_DEFINITIONS),
            self.declare::<CustomEffectId>("custom_effects", &[], labelled(&def.custom_effects), MAX_DEFINITIONS),
            self.declare::<TagId>("tags", &[], labelled(&def.tags), MAX_TAGS),
            self.declare::<PoolId>("pools", PoolId::BUILT_IN, labelled(&def.pools), MAX_TYPES),
            self.declare::<DamageTypeId>("damage_types", DamageTypeId::BUILT_IN, infos!(def.damage_types), MAX_TYPES),
            self.declare::<AttackTypeId>(
                "attack_types",
                AttackTypeId::BUILT_IN,
                labelled(&def.attack_types),
                MAX_TYPES,
            ),
            self.declare::<ArmorTypeId>("armor_types", ArmorTypeId::BUILT_IN, labelled(&def.armor_types), MAX_TYPES),
            self.declare::<SlotId>("slots", SlotId::BUILT_IN, def.slots.keys().map(|name| plain(name)), MAX_TYPES),
        ];
        if within_limits.contains(&false) || !self.stats() {
            return false;
        }
        self.attributes();
        self.damage_types();
        self.matrix();
        self.tables.slot_capacities = vec![1; self.tables.names::<SlotId>().len()];
        for (name, &capacity) in &def.slots {
            let table = At::Root.key("slots");
            let slot = self.id::<SlotId>(table, name).index();
            self.tables.slot_capacities[slot] = self.check.whole(table.key(name), capacity, between(1.0, 1000.0));
        }
        true
    }

    fn declare<Id: Definition>(
        &mut self,
        key: &str,
        built_in: &[&str],
        authored: impl Iterator<Item = Info>,
        limit: usize,
    ) -> bool {
        let names = self.tables.names_mut::<Id>();
        built_in.iter().for_each(|name| _ = names.define_built_in(plain(name)));
        authored.for_each(|info| _ = names.define(info));
        self.check.at_most(At::Root.key(key), names.len(), limit);
        names.len() <= limit
    }

    fn stat(&mut self, at: At<'_>, info: Info, base: f32, bounds: Bounds) -> StatId {
        if self.tables.names::<StatId>().find(&info.name).is_some() {
            self.check.refuse(at, format!("there already is a stat named `{}`", info.name));
            return StatId::default();
        }
        self.tables.stat_bases.push(base);
        self.stat_bounds.push(bounds);
        let names = self.tables.names_mut::<StatId>();
        let place = if names.len() < StatId::BUILT_IN.len() { names.define_built_in(info) } else { names.define(info) };
        self.tables.nth(place)
    }

    fn stats(&mut self) -> bool {
        let (root, def) = (At::Root, self.def);
        for (index, name) in StatId::BUILT_IN.iter().enumerate() {
            let (base, bounds) = match StatId::at(index, None) {
                StatId::EVADE_CHANCE
                | StatId::CRIT_CHANCE
                | StatId::ARMOR_PENETRATION
                | StatId::COOLDOWN_REDUCTION
                | StatId::POTION_COOLDOWN_REDUCTION => (0.0, CHANCE),
                StatId::LIFESTEAL | StatId::MANA_STEAL | StatId::THORNS => (0.0, fraction(0.0, 4.0)),
                StatId::RESIST_ALL => (0.0, RESISTANCE),
                StatId::MOVE_SPEED | StatId::AGGRO_RANGE | StatId::VISION_RADIUS => (0.0, DISTANCE),
                StatId::TARGETING_PRIORITY => (USUAL_PRIORITY, SIGNED),
                StatId::THREAT_MULTIPLIER => (1.0, FACTOR),
                _ => (0.0, SIGNED),
            };
            self.stat(root, plain(name), base, bounds);
        }
        let names_of = |names: &crate::rules::tables::Names| names.all().map(String::from).collect::<Vec<_>>();
        for name in names_of(self.tables.names::<DamageTypeId>()) {
            let resist =
                self.stat(root.key("damage_types").key(&name), plain(&format!("resist_{name}")), 0.0, RESISTANCE);
            let physical = self.tables.damage_types.is_empty();
            self.tables.damage_types.push(DamageType {
                resist,
                armor: physical.then_some(StatId::ARMOR),
                reflected: physical,
            });
        }
        for name in names_of(self.tables.names::<PoolId>()) {
            let table = root.key("pools");
            let mut stat = |stat: String, base, bounds| self.stat(table.key(&name), plain(&stat), base, bounds);
            let stats = PoolStats {
                max: stat(format!("max_{name}"), 0.0, AMOUNT),
                regen: stat(format!("{name}_regen"), 0.0, SIGNED),
                multiplier: stat(format!("{name}_multiplier"), 1.0, FACTOR),
            };
            self.tables.pool_stats.push(stats);
        }
        let count = self.stat_bounds.len() + def.stats.len() + def.attributes.len();
        self.check.at_most(root.key("stats"), count, MAX_STATS);
        if count > MAX_STATS {
            return false;
        }
        self.each("stats", &def.stats, |compiler, at, stat| {
            let base = compiler.check.real(at.key("base"), stat.base.unwrap_or_default().0, SIGNED);
            compiler.stat(at, stat.info(at.last_key(), None), base, SIGNED)
        });
        self.tables.attributes = self.each("attributes", &def.attributes, |compiler, at, attribute| {
            (compiler.stat(at, attribute.info(at.last_key(), None), 0.0, SIGNED), Vec::new())
        });
        self.tables.stat_bases.resize(count.next_multiple_of(LANES), 0.0);
        true
    }

    fn attributes(&mut self) {
        let formulas = self.each("attributes", &self.def.attributes, |compiler, at, attribute| {
            let at = at.key("per_point");
            let modifiers = compiler.modifiers(at, &attribute.per_point, 0);
            if modifiers.iter().any(|modifier| !matches!(modifier.operation, Operation::Add | Operation::Increase)) {
                compiler.check.refuse(at, "a point of an attribute can only `add` or `increase`");
            }
            if modifiers.iter().any(|modifier| compiler.tables.attributes.iter().any(|(id, _)| *id == modifier.stat)) {
                compiler.check.refuse(at, "an attribute can feed stats, but not another attribute");
            }
            modifiers
        });
        self.tables.attributes.iter_mut().zip(formulas).for_each(|(attribute, formula)| attribute.1 = formula);
    }

    fn damage_types(&mut self) {
        self.each("damage_types", &self.def.damage_types, |compiler, at, def| {
            let id: DamageTypeId = compiler.id(at, at.last_key());
            if id == DamageTypeId::TRUE && def.armor_stat.is_some() {
                compiler.check.refuse(at.key("armor_stat"), "true damage skips armor");
            }
            let armor =
                def.armor_stat.as_deref().map(|name| (name != "none").then(|| compiler.id(at.key("armor_stat"), name)));
            let compiled = &mut compiler.tables.damage_types[id.index()];
            compiled.armor = armor.unwrap_or(compiled.armor);
            compiled.reflected = def.reflected.unwrap_or(compiled.reflected);
        });
    }

    fn matrix(&mut self) {
        self.tables.matrix = vec![1.0; self.tables.names::<AttackTypeId>().len() * MAX_TYPES];
        self.each("matrix", &self.def.matrix, |compiler, at, row| {
            let attack: AttackTypeId = compiler.id(at, at.last_key());
            for (name, multiplier) in row {
                let armor: ArmorTypeId = compiler.id(at.key(name), name);
                compiler.tables.matrix[attack.index() * MAX_TYPES + armor.index()] =
                    compiler.check.real(at.key(name), multiplier.0, FACTOR);
            }
        });
    }

    /// What a modifier may add to a stat: a chance can move by no more than its whole range.
    pub(super) fn addend_bounds(&self, stat: StatId) -> Bounds {
        self.stat_bounds[stat.index()].either_way().unwrap_or(SIGNED)
    }
}
