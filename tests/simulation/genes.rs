//! Random values for any key of the format. The schema gives their forms, and the hints here what it does not say.

use crate::schema::{Form, Slot};
use fastrand::Rng;
use maniple::{
    AbilityId, ArmorTypeId, AttackTypeId, BuffId, CurveId, CustomEffectId, DamageTypeId, Definition, FactionId, ItemId,
    KindId, LootTableId, PoolId, ResourceId, Rules, SlotId, StatId, TagId, UpgradeId,
};
use std::collections::BTreeMap;
use toml::{Table, Value};

/// Tables this deep in a new value get no keys by chance, so that effects stop nesting.
const DEEPEST: u32 = 4;

/// For times, ratios and any key that [`NUMBERS`] does not list.
const SMALL: &[f64] = &[0.0, 0.05, 0.2, 0.3, 0.5, 0.8, 1.0, 1.0, 2.0];
/// The first row that has `Type.key` or `key` counts.
const NUMBERS: &[(&str, &[f64])] = &[
    ("version", &[1.0]),
    ("tick_rate", &[7.0, 10.0, 20.0, 30.0, 60.0]),
    ("UnitDef.radius ArmorDef.base", SMALL),
    ("RoamDef.speed LeashDef.speed switch_at", &[0.3, 1.0, 1.5, 3.0]),
    ("count hits charges max_stacks level required_level slots", &[1.0, 1.0, 2.0, 2.0, 3.0, 4.0]),
    ("chain_depth decimals upgrades", &[0.0, 1.0, 2.0, 3.0]),
    ("priority", &[-1.0, 0.0, 100.0, 200.0, 300.0]),
    ("cone arc spread turn_rate", &[1.0, 45.0, 90.0, 200.0, 360.0]),
    ("add increase set growth stats", &[-3.0, -0.5, 0.0, 0.2, 0.5, 1.0, 4.0, 20.0]),
    ("distance floor add_threat min", &[-4.0, -1.0, 0.0, 1.0, 3.0, 6.0]),
    ("radius range length width move_speed aggro_range vision_radius", &[0.0, 1.5, 3.0, 4.0, 6.0, 8.0, 12.0]),
    ("help_radius healing_radius retarget_radius", &[0.0, 3.0, 12.0]),
    ("max speed k", &[1.0, 8.0, 20.0, 60.0, 150.0]),
    ("amount damage cost regen degen start below above health revive", &[0.0, 0.4, 2.0, 5.0, 12.0, 25.0, 70.0]),
    ("experience experience_award", &[0.0, 5.0, 30.0, 200.0]),
];

/// Keys that a new table starts with, as `|` parts the choices. Those that are simply required need no hint.
const STARTS: &[(&str, &str)] = &[
    ("AreaDef", "radius | radius | radius cone | radius inner_radius | length width | length width side_falloff"),
    ("BonusDef", "add | multiply"),
    ("DropDef", "item | resource"),
    ("LinkDef", "stat mode | pool mode"),
    ("ModifierDef", "add | increase | multiply | set"),
    ("ProjectileDef", "speed | homing on_lost"),
    ("ProcDef", "on effects"),
    ("PulseDef ChainDef VolleyDef", "effects"),
    ("WeaponDef", "range"),
];

/// The names that keys take, as values or as the keys of their tables.
pub struct Names(Vec<(&'static str, Vec<String>)>);

impl Names {
    pub fn of(rules: &Rules) -> Self {
        fn all<Id: Definition>(rules: &Rules, again: &[&str]) -> Vec<String> {
            let names = rules.all::<Id>().map(|id| rules.info(id).unwrap().name.as_str());
            names.chain(again.repeat(5)).map(String::from).collect()
        }
        Self(vec![
            ("unit extends", all::<KindId>(rules, &[])),
            ("allies", all::<FactionId>(rules, &[])),
            ("buff buffs apply_buff removes", all::<BuffId>(rules, &[])),
            ("item equipment", all::<ItemId>(rules, &[])),
            ("upgrades", all::<UpgradeId>(rules, &[])),
            ("ability abilities", all::<AbilityId>(rules, &[])),
            // Most pools and their stats are on few units, so those that every unit has come up more often.
            ("pool pools cost", all::<PoolId>(rules, &["health", "health", "mana"])),
            ("stat stats growth", all::<StatId>(rules, &["max_health", "max_mana", "move_speed", "strength"])),
            ("armor_stat", all::<StatId>(rules, &["none", "armor"])),
            ("tags without_tags against", all::<TagId>(rules, &[])),
            ("type types damage damage_type damage_types", all::<DamageTypeId>(rules, &["physical"])),
            ("armor_type entry.matrix", all::<ArmorTypeId>(rules, &[])),
            ("attack_type matrix", all::<AttackTypeId>(rules, &[])),
            ("custom", all::<CustomEffectId>(rules, &[])),
            ("resource", all::<ResourceId>(rules, &[])),
            ("curve", all::<CurveId>(rules, &[])),
            ("loot", all::<LootTableId>(rules, &[])),
            ("slots", all::<SlotId>(rules, &[])),
        ])
    }
}

fn hint<'a, T>(rows: &'a [(&'static str, T)], slot: Slot) -> Option<&'a (&'static str, T)> {
    let fits = |word: &str| word == slot.key || word.split_once('.') == Some((slot.owner, slot.key));
    rows.iter().find(|row| row.0.split(' ').any(fits))
}

/// What one rule set draws its values from.
pub struct Genes<'a> {
    pub rng: &'a mut Rng,
    names: &'a Names,
    /// Each rule set leans to one choice of each topic, so that its features meet more often than by chance.
    favourites: BTreeMap<&'static str, u32>,
}

impl<'a> Genes<'a> {
    pub fn new(rng: &'a mut Rng, names: &'a Names) -> Self {
        Self { rng, names, favourites: BTreeMap::new() }
    }

    pub fn one_in(&mut self, odds: u32) -> bool {
        self.rng.u32(..odds) == 0
    }

    pub fn pick<'c, T>(&mut self, choices: &'c [T]) -> &'c T {
        &choices[self.rng.u32(..choices.len() as u32) as usize]
    }

    fn lean<'c, T>(&mut self, topic: &'static str, choices: &'c [T]) -> &'c T {
        let favourite = *self.favourites.entry(topic).or_insert_with(|| self.rng.u32(..));
        if self.one_in(3) { &choices[favourite as usize % choices.len()] } else { self.pick(choices) }
    }

    pub fn name(&mut self, slot: Slot) -> String {
        match hint(&self.names.0, slot) {
            Some((topic, names)) => self.lean(topic, names).clone(),
            None => self.pick(&["stance", "other"]).to_string(),
        }
    }

    fn number(&mut self, slot: Slot) -> f64 {
        *self.pick(hint(NUMBERS, slot).map_or(SMALL, |row| row.1))
    }

    pub fn value(&mut self, slot: Slot, depth: u32) -> Value {
        match self.lean(slot.key, &slot.forms()) {
            Form::Flag => self.rng.bool().into(),
            Form::Number => self.number(slot).into(),
            Form::Percentage => (*self.pick(&["0%", "10%", "30%", "50%", "80%", "100%", "150%"])).into(),
            Form::Text => self.name(slot).into(),
            Form::Word(word) => (*word).into(),
            Form::Pair => {
                let (one, other) = (self.number(slot), self.number(slot));
                if one < other { vec![one, other] } else { vec![other, one] }.into()
            }
            Form::List(item) => self.list(*item, depth).into(),
            Form::Map(entry) => Table::from_iter([(self.name(slot), self.value(*entry, depth))]).into(),
            Form::Record(slots) => self.record(slots, depth).into(),
            Form::Variant(inner) => Table::from_iter([(inner.key.into(), self.value(*inner, depth))]).into(),
            Form::AnyTable => Table::from_iter([("icon".into(), self.name(slot).into())]).into(),
        }
    }

    /// Without repeats, which some lists refuse.
    fn list(&mut self, item: Slot, depth: u32) -> Vec<Value> {
        let mut items = Vec::new();
        for _ in 0..*self.pick(if depth < 2 { &[1, 1, 2, 2, 3, 4][..] } else { &[1, 1, 2] }) {
            let value = self.value(item, depth);
            if !items.contains(&value) {
                items.push(value);
            }
        }
        items
    }

    fn record(&mut self, slots: &[Slot], depth: u32) -> Table {
        let starts = STARTS.iter().find(|row| row.0.split(' ').any(|owner| owner == slots[0].owner));
        let start = *self.pick(&starts.map_or("", |row| row.1).split('|').collect::<Vec<_>>());
        let mut table = Table::new();
        for &slot in slots {
            let by_chance = depth < DEEPEST && self.one_in(2 + slots.len() as u32 / 2);
            if by_chance || start.split(' ').any(|key| key == slot.key) {
                table.insert(slot.key.into(), self.value(slot, depth + 1));
            }
        }
        table
    }
}
