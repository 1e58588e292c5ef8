//! Attack, attack-ground and patrol, alone, queued and in groups. The core suite has the other orders.

use crate::stage::{Arena, assert_near, stage};
use maniple::{Error, Events, Order, UnitId, Vec2, vec2};

const RULES: &str = r#"
[units]
king = { extends = "post", stats.targeting_priority = 1000 }
bird = { extends = "walker", movement = "fly" }
pikeman = { extends = "brawler", weapons = [{ damage = 10, targets.layers = ["ground"] }] }
peasant = { extends = "brawler", aggro_range = 0 }

[units.mortar]
extends = "walker"
weapons = [{ damage = 10, range = 8, min_range = 3, projectile.speed = 30, splash = { radius = 2, falloff = "none" } }]
"#;

#[test]
fn an_attack_keeps_its_target_against_the_nearer_the_higher_ranked_and_whoever_hits_it() {
    let mut arena = stage(RULES);
    let (brawler, king, quarry) =
        (arena.red("brawler", 0.0, 0.0), arena.blue("king", 1.0, 1.1), arena.blue("walker", 15.0, 0.0));
    arena.command(brawler, Order::Attack(quarry));
    arena.strike(brawler, 1.0, king);
    assert_eq!(arena.next_target(brawler), Some(quarry));
    assert_eq!(arena.get(brawler).order(), Order::Attack(quarry));
    assert_eq!(arena.victims(20.0), [quarry]);
    assert_eq!(arena.lost(king), 0.0);
}

#[test]
fn an_attack_follows_a_runner_and_needs_no_aggro_range() {
    let mut arena = stage(RULES);
    let (peasant, runner) = (arena.red("peasant", 0.0, 0.0), arena.blue("walker", 8.0, 0.0));
    arena.command(runner, Order::Move(vec2(30.0, 30.0)));
    arena.command(peasant, Order::Attack(runner));
    assert_eq!(arena.victims(30.0), [runner]);
}

#[test]
fn an_attack_ends_once_when_its_target_dies_is_despawned_or_leaves_the_field() {
    let endings: [fn(&mut Arena, UnitId); 3] =
        [Arena::kill, |arena, unit| arena.despawn(unit).unwrap(), |arena, unit| arena.withdraw(&[unit]).unwrap()];
    for end in endings {
        let mut arena = stage(RULES);
        let (brawler, quarry) = (arena.red("brawler", 0.0, 0.0), arena.blue("post", 50.0, 0.0));
        arena.command(brawler, Order::Attack(quarry));
        arena.run(1.0);
        end(&mut arena, quarry);
        assert_eq!(arena.record(2.0, Events::arrivals).len(), 1);
        assert_eq!((arena.get(brawler).order(), arena.get(brawler).target()), (Order::Stop, None));
        arena.assert_at(brawler, vec2(3.0, 0.0), 0.11);
    }
}

#[test]
fn an_attack_on_what_no_weapon_can_hit_gives_way_to_the_next_order() {
    let mut arena = stage(RULES);
    let (pikeman, bird) = (arena.red("pikeman", 0.0, 0.0), arena.blue("bird", 1.0, 0.0));
    arena.command(pikeman, Order::Attack(bird));
    arena.queue_order(&[pikeman], Order::Move(vec2(-3.0, 0.0))).unwrap();
    arena.run(2.0);
    assert_eq!(arena.lost(bird), 0.0);
    arena.assert_at(pikeman, vec2(-3.0, 0.0), 1e-4);
}

#[test]
fn an_attack_on_a_friend_a_corpse_or_a_stale_id_is_refused() {
    let mut arena = stage(RULES);
    let (brawler, friend) = (arena.red("brawler", 0.0, 0.0), arena.red("post", 5.0, 0.0));
    let [corpse, gone] = [10.0, 15.0].map(|x| arena.blue("post", x, 0.0));
    arena.kill(corpse);
    arena.despawn(gone).unwrap();
    let refusals = [
        (friend, Error::NotAttackable(friend)),
        (corpse, Error::NotAttackable(corpse)),
        (gone, Error::StaleUnit(gone)),
    ];
    for (quarry, error) in refusals {
        let (order, refused) = (Order::Attack(quarry), Err(error));
        assert_eq!(arena.order(&[brawler], order), refused);
        assert_eq!(arena.queue_order(&[brawler], order), refused);
        assert_eq!(arena.order_each(&[(brawler, order)]), refused);
    }
}

#[test]
fn a_group_works_through_queued_attacks_and_skips_the_already_dead() {
    let mut arena = stage(RULES);
    let group = [-2.0, 0.0, 2.0].map(|y| arena.red("peasant", 0.0, y));
    let quarries = [20.0, 14.0, 8.0].map(|x| arena.blue("walker", x, x - 20.0));
    quarries.into_iter().for_each(|quarry| arena.queue_order(&group, Order::Attack(quarry)).unwrap());
    arena.queue_order(&group, Order::Hold).unwrap();
    arena.kill(quarries[1]);
    assert_eq!(arena.victims(40.0), [quarries[1], quarries[0], quarries[2]]);
    assert_eq!(group.map(|unit| arena.get(unit).order()), [Order::Hold; 3]);
}

#[test]
fn attack_ground_walks_into_range_and_keeps_firing_at_the_point() {
    let mut arena = stage(RULES);
    let (mortar, point) = (arena.red("mortar", 0.0, 0.0), vec2(20.0, 0.0));
    let [there, nearer] = [(20.0, 1.5), (12.0, 4.0)].map(|(x, y)| arena.blue("post", x, y));
    arena.command(mortar, Order::AttackGround(point));
    arena.run_until(|arena| arena.lost(there) > 0.0);
    assert_near(arena.position(mortar).distance(point), 0.5 + 8.0 + 0.1, 0.11);
    arena.run(5.5);
    assert_eq!([there, nearer].map(|post| arena.lost(post)), [60.0, 0.0]);
    assert_eq!(arena.get(mortar).order(), Order::AttackGround(point));

    arena.command(mortar, Order::Stop);
    arena.run(3.0);
    assert_eq!(arena.lost(there), 60.0);
}

#[test]
fn attack_ground_holds_fire_inside_the_minimum_range() {
    let mut arena = stage(RULES);
    let mortar = arena.red("mortar", 0.0, 0.0);
    arena.command(mortar, Order::AttackGround(vec2(2.0, 0.0)));
    assert_eq!(arena.record(3.0, Events::shots), []);
}

#[test]
fn a_group_bombards_one_point_after_its_queued_move() {
    let mut arena = stage(RULES);
    let (group, post) = ([-4.0, 4.0].map(|y| arena.red("mortar", 0.0, y)), arena.blue("post", 6.0, 0.0));
    arena.queue_order(&group, Order::Move(vec2(3.0, 0.0))).unwrap();
    arena.queue_order(&group, Order::AttackGround(vec2(6.0, 0.0))).unwrap();
    arena.run(0.9);
    assert_eq!(arena.lost(post), 0.0);
    arena.run(0.9);
    assert_eq!(arena.lost(post), 20.0);
}

#[test]
fn a_group_patrols_back_and_forth_in_its_shape_and_never_arrives() {
    let mut arena = stage(RULES);
    let group = [-2.0, 2.0].map(|y| (arena.red("brawler", 0.0, y), y));
    arena.order(&group.map(|member| member.0), Order::Patrol(vec2(6.0, 0.0))).unwrap();
    for x in [6.0, 0.0, 6.0, 0.0] {
        assert_eq!(arena.record(2.0, Events::arrivals), []);
        group.into_iter().for_each(|(unit, y)| arena.assert_at(unit, vec2(x, y), 0.5));
    }
}

#[test]
fn a_patrol_fights_what_it_meets_and_then_resumes_its_beat() {
    let mut arena = stage(RULES);
    let (guard, intruder) = (arena.red("brawler", 0.0, 0.0), arena.blue("walker", 10.0, 4.0));
    arena.command(guard, Order::Patrol(vec2(20.0, 0.0)));
    assert_eq!(arena.victims(14.0), [intruder]);
    for end in [vec2(20.0, 0.0), Vec2::ZERO, vec2(20.0, 0.0)] {
        arena.run_until(|arena| arena.position(guard).distance(end) < 1e-3);
    }
}

#[test]
fn a_queued_patrol_starts_where_the_move_before_it_ends() {
    let mut arena = stage(RULES);
    let guard = arena.red("brawler", 0.0, 0.0);
    for order in [Order::Move(vec2(0.0, 3.0)), Order::Patrol(vec2(3.0, 3.0))] {
        arena.queue_order(&[guard], order).unwrap();
    }
    for x in [0.0, 3.0, 0.0, 3.0] {
        arena.run(1.0);
        arena.assert_at(guard, vec2(x, 3.0), 0.5);
    }
}

#[test]
fn a_queued_hunt_begins_on_arrival() {
    let mut arena = stage(RULES);
    let (hunter, prey) = (arena.red("brawler", 0.0, 0.0), arena.blue("walker", -20.0, 0.0));
    for order in [Order::Move(vec2(6.0, 0.0)), Order::Hunt] {
        arena.queue_order(&[hunter], order).unwrap();
    }
    arena.run(2.0);
    arena.assert_at(hunter, vec2(6.0, 0.0), 0.11);
    assert_eq!(arena.victims(25.0), [prey]);
}

#[test]
fn a_unit_can_be_spawned_with_an_attack_order() {
    let mut arena = stage(RULES);
    let quarry = arena.blue("walker", 10.0, 0.0);
    let spawn = arena.recruit("peasant", "red", 0.0, 0.0).order(Order::Attack(quarry));
    arena.spawn(spawn).unwrap();
    assert_eq!(arena.victims(15.0), [quarry]);
}
