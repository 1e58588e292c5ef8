//! Orders and returns that meet something in their way.

use crate::stage::stage;
use maniple::{Order, vec2};

const RULES: &str = r#"
[units]
guard = { extends = "brawler", leash.radius = 10, threat = {} }
duellist = { extends = "brawler", attackable_on_command = true }
keg = { pools.health.max = 10, procs = [{ on = "death", effects = [{ area = { radius = 5, effects = [{ damage.amount = 50 }] } }] }] }

[buffs]
smitten = { duration = 2, control = "charm" }

[effects]
roll.effects = [{ dodge = { distance = 1, duration = 0.3 } }]
charm.effects = [{ apply_buff = "smitten" }]
"#;

#[test]
fn a_walk_onto_a_building_ends_beside_it_and_the_queue_goes_on() {
    let mut arena = stage(RULES);
    let (walker, _) = (arena.red("walker", 0.0, 0.0), arena.red("post", 10.0, 0.0));
    for point in [vec2(10.0, 0.0), vec2(0.0, 9.0)] {
        arena.queue_order(&[walker], Order::Move(point)).unwrap();
    }
    arena.run(10.0);
    arena.assert_at(walker, vec2(0.0, 9.0), 1e-4);
}

#[test]
fn a_walker_gets_round_a_building_squarely_in_its_way() {
    let mut arena = stage(RULES);
    let (walker, _) = (arena.red("walker", 0.0, 0.0), arena.red("post", 5.0, 0.0));
    arena.command(walker, Order::Move(vec2(10.0, 0.0)));
    arena.run(6.0);
    arena.assert_at(walker, vec2(10.0, 0.0), 1e-4);
}

#[test]
fn a_return_that_a_wall_blocks_still_ends() {
    let mut arena = stage(RULES);
    let (guard, lure) = (arena.blue("guard", 0.0, 0.0), arena.red("post", 60.0, 0.0));
    arena.strike(guard, 30.0, lure);
    arena.run_until(|arena| arena.get(guard).is_returning());
    (-10..=10).for_each(|place| _ = arena.blue("post", 5.0, place as f32 + 0.5));
    arena.run(12.0);
    assert!(!arena.get(guard).is_returning());
    assert!(arena.position(guard).x > 5.0);
}

#[test]
fn an_attack_waits_out_a_roll_and_a_charm() {
    for (effect, on_attacker) in [("roll", false), ("charm", true)] {
        let mut arena = stage(RULES);
        let (brawler, quarry) = (arena.red("brawler", 0.0, 0.0), arena.blue("walker", 20.0, 0.0));
        arena.command(brawler, Order::Attack(quarry));
        arena.run(1.0);
        arena.effect(effect, if on_attacker { brawler } else { quarry }, quarry);
        assert_eq!(arena.victims(25.0), [quarry], "{effect}");
    }
}

#[test]
fn a_unit_never_attacks_itself() {
    let mut arena = stage(RULES);
    let duellist = arena.red("duellist", 0.0, 0.0);
    arena.command(duellist, Order::Attack(duellist));
    arena.run(3.0);
    assert_eq!((arena.lost(duellist), arena.get(duellist).order()), (0.0, Order::Stop));
}

#[test]
fn a_unit_that_dies_off_the_field_does_not_explode_on_it() {
    for (withdrawn, hurt) in [(false, true), (true, false)] {
        let mut arena = stage(RULES);
        let (keg, post) = (arena.red("keg", 0.0, 0.0), arena.blue("post", 2.0, 0.0));
        arena.withdraw(&[keg][..usize::from(withdrawn)]).unwrap();
        arena.kill(keg);
        arena.step();
        assert_eq!(arena.lost(post) > 0.0, hurt);
    }
}
