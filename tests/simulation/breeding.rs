//! Random rule sets: one that has every feature, with any key of the schema changed here and there.

use crate::genes::{Genes, Names};
use crate::mending::mend;
use crate::rule_sets::EVERY_FEATURE;
use crate::schema::{Form, Slot};
use fastrand::Rng;
use maniple::Rules;
use std::collections::BTreeMap;
use std::sync::LazyLock;
use toml::{Table, Value};

/// Tables for changes to refer to or to start from.
const SPARES: &str = "
    [tuning.armor]
    [tuning.caps]
    [tuning.threat]
    [stats.luck]
    [damage_types.physical]
    [slots]
    ring = 2
    [items.ring]
    slots = ['ring']
";

static ANCESTOR: LazyLock<(Value, Names)> = LazyLock::new(|| {
    let text = [EVERY_FEATURE, SPARES].concat();
    (Value::Table(text.parse().unwrap()), Names::of(&Rules::from_toml(&text).unwrap()))
});

pub fn random(rng: &mut Rng) -> Rules {
    random_file(rng).1
}

/// A file that the engine accepts, and its rules.
pub fn random_file(rng: &mut Rng) -> (Value, Rules) {
    let (ancestor, names) = &*ANCESTOR;
    loop {
        let mut genes = Genes::new(rng, names);
        let (mut file, odds) = (ancestor.clone(), *genes.pick(&[20, 30, 50, 120]));
        let mut breeder = Breeder { genes, odds, craze: BTreeMap::new() };
        breeder.visit(&mut file, Slot::root());
        if let Some(rules) = mend(&mut file, ancestor, &mut breeder.genes) {
            return (file, rules);
        }
    }
}

struct Breeder<'a> {
    genes: Genes<'a>,
    /// One key in this many changes.
    odds: u32,
    /// A few keys change nearly wherever they can, so that units which have them meet.
    craze: BTreeMap<(&'static str, &'static str), bool>,
}

impl Breeder<'_> {
    fn visit(&mut self, value: &mut Value, slot: Slot) {
        match (slot.form_of(value), value) {
            (Some(Form::List(item)), Value::Array(items)) => items.iter_mut().for_each(|it| self.visit(it, item)),
            (Some(Form::Map(entry)), Value::Table(table)) => table.iter_mut().for_each(|it| self.visit(it.1, entry)),
            (Some(Form::Variant(inner)), Value::Table(table)) => self.visit_key(table, inner, false),
            (Some(Form::Record(slots)), Value::Table(table)) => {
                slots.into_iter().for_each(|inner| self.visit_key(table, inner, inner.owner != "Rules"));
            }
            _ => {}
        }
    }

    fn visit_key(&mut self, table: &mut Table, slot: Slot, optional: bool) {
        table.get_mut(slot.key).into_iter().for_each(|held| self.visit(held, slot));
        let is_craze = *self.craze.entry((slot.owner, slot.key)).or_insert_with(|| self.genes.one_in(40));
        let is_tuning = ["TuningDef", "ArmorDef", "CapsDef", "ThreatTuningDef"].contains(&slot.owner);
        let odds = match slot.key {
            _ if is_craze => 2,
            // There is one tuning, so each of its keys has one chance.
            _ if is_tuning => 3,
            // Here the parts of the engine call on each other.
            "procs" | "links" | "effects" | "on_hit" | "pulse" | "remove_on" => self.odds / 6,
            "modifiers" if slot.owner == "UpgradeDef" => 2,
            _ => self.odds,
        };
        if !self.genes.one_in(odds) {
            return;
        }
        match table.get_mut(slot.key) {
            None => _ = table.insert(slot.key.into(), self.genes.value(slot, 0)),
            Some(_) if optional && self.genes.one_in(8) => _ = table.remove(slot.key),
            Some(held) => self.vary(held, slot),
        }
    }

    /// Lists and tables of names grow, so that there is always an id of each sort to choose.
    fn vary(&mut self, held: &mut Value, slot: Slot) {
        let factor = *self.genes.pick(&[0.0, 0.03, 0.3, 0.5, 0.7, 1.5, 2.0, 3.0, 10.0]);
        match (slot.form_of(held), held) {
            (Some(Form::List(item)), Value::Array(items)) => {
                let place = self.genes.rng.u32(..=items.len() as u32) as usize;
                items.insert(place, self.genes.value(item, 0));
            }
            (Some(Form::Map(entry)), Value::Table(table)) => {
                table.entry(self.genes.name(slot)).or_insert_with(|| self.genes.value(entry, 0));
            }
            (_, Value::Float(number)) => *number *= factor,
            (_, held @ &mut Value::Integer(number)) => *held = (number as f64 * factor).into(),
            (_, held) => *held = self.genes.value(slot, 0),
        }
    }
}
