//! The random rule sets must draw on the whole format, and still make for a fight.

use crate::breeding::{random, random_file};
use crate::schema::{Form, Slot};
use fastrand::Rng;
use maniple::{Battle, Config, Spawn, vec2};
use std::collections::BTreeSet;
use toml::Value;

const SEEDS: u64 = 1_000;

/// What a form counts as. Choices count under each key apart, so that every effect must turn up in every list.
fn features(slot: Slot, form: &Form) -> Vec<String> {
    match form {
        Form::Flag => vec![format!("{slot} = true"), format!("{slot} = false")],
        Form::Word(word) => vec![format!("{slot} = {word}")],
        Form::Variant(inner) => vec![format!("{slot} = {}", inner.key)],
        _ => Vec::new(),
    }
}

fn list_features(slot: Slot, all: &mut BTreeSet<String>) {
    for form in slot.forms() {
        all.extend(features(slot, &form));
        let keys = match form {
            Form::List(inner) | Form::Map(inner) => {
                list_features(inner, all);
                continue;
            }
            Form::Record(slots) => slots,
            Form::Variant(inner) => vec![inner],
            _ => continue,
        };
        for key in keys {
            if all.insert(key.to_string()) {
                list_features(key, all);
            }
        }
    }
}

fn cross_off(value: &Value, slot: Slot, missing: &mut BTreeSet<String>) {
    let form = slot.form_of(value).unwrap_or_else(|| panic!("the schema has no {value} for {slot}"));
    let keys = match (&form, value) {
        (Form::Flag, _) => {
            missing.remove(&format!("{slot} = {value}"));
            return;
        }
        (Form::List(item), Value::Array(items)) => return items.iter().for_each(|it| cross_off(it, *item, missing)),
        (Form::Map(entry), Value::Table(table)) => return table.values().for_each(|it| cross_off(it, *entry, missing)),
        (Form::Record(slots), _) => &slots[..],
        (Form::Variant(inner), _) => std::slice::from_ref(inner),
        _ => &[],
    };
    features(slot, &form).iter().for_each(|feature| _ = missing.remove(feature));
    for (&key, held) in keys.iter().filter_map(|key| Some((key, value.get(key.key)?))) {
        missing.remove(&key.to_string());
        cross_off(held, key, missing);
    }
}

#[test]
fn every_key_and_choice_of_the_schema_is_drawn() {
    let mut missing = BTreeSet::new();
    list_features(Slot::root(), &mut missing);
    for sample in ["LinkDef.mode = override", "ProcDef.effects = summon", "Falloff.steps", "PoolDef.absorbs = false"] {
        assert!(missing.contains(sample), "the walk of the schema passed over {sample}");
    }
    for seed in 0..SEEDS {
        cross_off(&random_file(&mut Rng::with_seed(seed)).0, Slot::root(), &mut missing);
        if missing.is_empty() {
            return;
        }
    }
    panic!("no accepted rule set has these, which may need hints in genes.rs: {missing:#?}");
}

#[test]
fn units_left_to_themselves_fight_cast_and_die() {
    let is_lively = |&seed: &u64| {
        let rules = random(&mut Rng::with_seed(seed));
        let mut battle = Battle::new(rules.clone(), Config::default()).unwrap();
        for (faction, x) in [("red", 0.0), ("blue", 4.0)] {
            for (kind, y) in rules.all().zip(0..) {
                battle.spawn(Spawn::new(kind, rules.faction(faction).unwrap()).at(vec2(x, y as f32))).unwrap();
            }
        }
        // Some rule sets breed units without end, which would take all the time.
        while battle.tick() < 6 * rules.tick_rate() && battle.unit_count() < 400 {
            battle.step();
            let tally = battle.tally();
            if tally.hits >= 20 && tally.casts >= 5 && tally.deaths >= 2 {
                return true;
            }
        }
        false
    };
    let lively = (0..30).filter(is_lively).count();
    assert!(lively >= 20, "only {lively} of 30 rule sets are lively");
}

/// For reading the rules of a round that failed.
#[test]
#[ignore = "run by hand, with `MANIPLE_SIMULATION_SEED` and `--nocapture`"]
fn print_the_rules_of_a_seed() {
    println!("{}", random(&mut Rng::with_seed(crate::setting("MANIPLE_SIMULATION_SEED", 0))).to_toml());
}
