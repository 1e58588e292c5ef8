//! Figures from shipped games, reproduced from rule files alone.
//!
//! Each module names the public data or engine that its figures come from. A model read those sources and worked
//! the figures through; no game was run.

mod age_of_empires;
mod others;
mod starcraft;
mod warcraft;

use crate::support::Arena;
use maniple::def::{FactionDef, RulesDef, WeaponDef};
use maniple::{Battle, Config, Damage, EventKinds, Outcome, PoolId, PoolSwitch, Rules, Scenario, UnitId};

const WARCRAFT: &str = include_str!("../../../scenarios/warcraft.toml");
const STARCRAFT: &str = include_str!("../../../scenarios/starcraft.toml");
const AGE_OF_EMPIRES: &str = include_str!("../../../scenarios/age_of_empires.toml");

fn load(file: &str) -> Arena {
    load_edited(file, |_| ())
}

fn load_edited(file: &str, edit: impl FnOnce(&mut RulesDef)) -> Arena {
    let def = RulesDef::from_toml(file).unwrap();
    let mut def = def.faction("red", FactionDef::default()).faction("blue", FactionDef::default());
    edit(&mut def);
    Arena(Battle::new(Rules::new(&def).unwrap(), Config { events: EventKinds::all(), ..Config::default() }).unwrap())
}

fn weapon<'a>(def: &'a mut RulesDef, kind: &str) -> &'a mut WeaponDef {
    &mut def.units.get_mut(kind).unwrap().weapons.as_mut().unwrap()[0]
}

/// Sets one unit on another that touches it, stands still and does not regenerate.
fn duel(mut arena: Arena, attacker: &str, victim: &str) -> (Arena, UnitId) {
    let (attacker, victim) = (arena.attacker(attacker), arena.passive(victim, "blue", 0.0, 0.0));
    let touching = maniple::vec2(arena.get(attacker).radius() + arena.get(victim).radius(), 0.0);
    arena.teleport(&[(victim, touching)]).unwrap();
    for pool in [PoolId::HEALTH, PoolId::SHIELD] {
        if arena.get(victim).pool(pool).is_some() {
            arena.switch_pool(&[victim], pool, PoolSwitch::Regenerating, false).unwrap();
        }
    }
    (arena, victim)
}

fn first_swing(arena: Arena, attacker: &str, victim: &str) -> f64 {
    duel(arena, attacker, victim).0.next_swing()
}

fn swings_to_kill(arena: Arena, attacker: &str, victim: &str) -> usize {
    let (mut arena, victim) = duel(arena, attacker, victim);
    arena.swings_to_kill(victim)
}

/// What 100 damage does to a `post` with this much armor.
fn through_armor(arena: &mut Arena, armor: f32) -> f64 {
    let post = arena.blue("post");
    arena.boost(post, "armor", armor);
    arena.dealt(post, Damage::new(100.0))
}

#[test]
fn each_shipped_scenario_is_fought_to_a_victory() {
    for (name, file) in [("warcraft", WARCRAFT), ("starcraft", STARCRAFT), ("age of empires", AGE_OF_EMPIRES)] {
        let outcome = Scenario::from_toml(file).unwrap().start(Config::default()).unwrap().finish();
        assert!(matches!(outcome, Outcome::Victory(_)), "{name} ended in {outcome:?}");
    }
}
