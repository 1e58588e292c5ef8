//! Battles that once ended a call with something pending, or with state that a twin would not share.

use crate::common::Arena;
use crate::stage::{rules, watching};
use maniple::{Battle, Config, Damage, PoolId, Target, Threads, UnitId, vec2};

fn reloaded(battle: &Battle) -> Battle {
    let mut twin = Battle::new(battle.rules().clone(), watching()).unwrap();
    twin.load(&battle.save()).unwrap();
    twin
}

fn corpse(rules: &str, kind: &str) -> (Arena, UnitId) {
    let mut arena = Arena::new(rules);
    let unit = arena.add(kind, "red", 0.0, 0.0);
    arena.damage(&[unit], Damage::new(99.0)).unwrap();
    (arena, unit)
}

#[test]
fn a_summons_that_dies_of_its_link_drops_its_loot_after_a_load_too() {
    let rules = r#"
        resources = ["gold"]
        loot_tables.purse.drops = [{ resource = "gold" }]
        units.witch = { pools.health.max = 9, procs = [{ on = "death", effects = [{ summon.unit = "shade" }] }] }
        units.shade = { pools.health.max = 9, links = [{ pool = "health", mode = "override" }], loot = "purse" }"#;
    let (arena, _) = corpse(rules, "witch");
    for mut battle in [reloaded(&arena), arena.0] {
        battle.step();
        assert_eq!((battle.events().deaths().len(), battle.events().loot().len()), (2, 1));
    }
}

#[test]
fn a_subscription_changes_nothing_for_a_pool_that_degenerates_at_no_rate() {
    let [heard, unheard] = [watching(), Config::default()].map(|config| {
        let rules = "units.ghoul.pools.health = { max = 90, start = 50, regen = 2, degenerating = true }";
        let mut arena = Arena::with(rules, config);
        let ghoul = arena.add("ghoul", "red", 0.0, 0.0);
        arena.run(1.0);
        assert_eq!(arena.get(ghoul).health(), 50.0);
        arena
    });
    assert_eq!(heard.diff(&unheard), []);
}

const HOLLOW: &str =
    "units.hollow.pools.health = { max = 9, while_empty.every = 0.05 }\nunits.plain.pools.health.max = 9";

#[test]
fn a_corpse_has_no_pulses_for_its_empty_health_whatever_it_becomes() {
    for (born, becomes) in [("hollow", "hollow"), ("hollow", "plain"), ("plain", "hollow")] {
        let (mut arena, unit) = corpse(HOLLOW, born);
        let kind = arena.rules().unit(becomes).unwrap();
        arena.morph(&[unit], kind).unwrap();
        let mut swapped = reloaded(&arena);
        swapped.swap_rules(rules(&format!("{HOLLOW}\nunits.another = {{}}"))).unwrap();
        swapped.swap_rules(arena.rules().clone()).unwrap();
        assert_eq!(arena.diff(&swapped), [], "{born} to {becomes}");
        arena.run(0.3);
        assert_eq!(arena.diff(&reloaded(&arena)), [], "{born} to {becomes}");
    }
}

#[test]
fn areas_within_areas_land_alike_on_any_number_of_threads() {
    let rules = r#"
        units.post.pools.health.max = 60
        [[effects.storm.effects]]
        area.radius = 9
        area.effects = [{ area = { radius = 3, effects = [{ damage.amount = [1, 9] }] } }]"#;
    let [alone, shared] = [(1, None), (4, Some(8))].map(|(threads, chunk_rows)| {
        let mut arena = Arena::with(rules, Config { threads: Threads::Count(threads), chunk_rows, ..watching() });
        let posts: Vec<_> = (0..64).map(|at| arena.add("post", "red", (at % 8) as f32, (at / 8) as f32)).collect();
        let (caster, storm) = (arena.add("post", "blue", 40.0, 0.0), arena.rules().effect("storm").unwrap());
        arena.run_effect(storm, &[Target::Point(vec2(4.0, 4.0))], Some(caster)).unwrap();
        arena.step();
        assert!(posts.iter().all(|&post| arena.get(post).pool(PoolId::HEALTH).unwrap().value < 60.0));
        arena
    });
    assert_eq!((alone.diff(&shared), alone.events()), (vec![], shared.events()));
}

#[test]
fn a_swap_of_rules_leaves_the_link_of_a_summons_that_died_of_it() {
    let text = r#"
        units.witch = { pools.health.max = 9, procs = [{ on = "death", effects = [{ summon.unit = "shade" }] }] }
        units.shade = { pools.health.max = 9, links = [{ pool = "health", mode = "override" }] }"#;
    let (arena, _) = corpse(text, "witch");
    let mut swapped = reloaded(&arena);
    swapped.swap_rules(rules(&format!("{text}\nunits.another = {{}}"))).unwrap();
    swapped.swap_rules(arena.rules().clone()).unwrap();
    assert_eq!(arena.diff(&swapped), []);
}
