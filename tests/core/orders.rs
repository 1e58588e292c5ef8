//! Moving, marching, hunting and holding, alone and in groups.

use crate::stage::{AWKWARD_COUNTS, assert_at, run_until, stage};
use maniple::{Damage, Events, Order, Vec2, vec2};

#[test]
fn a_move_goes_straight_at_the_units_speed_at_any_tick_rate() {
    for rate in [8, 20, 30] {
        let mut arena = stage(&format!("[tuning]\ntick_rate = {rate}"));
        let walker = arena.add("walker", "red", 0.0, 0.0);
        arena.order(&[walker], Order::Move(vec2(-6.0, 8.0))).unwrap();
        arena.run(2.0);
        assert_at(&arena, walker, vec2(-3.6, 4.8), 1e-3);
        assert!(arena.get(walker).facing().abs_diff_eq(vec2(-0.6, 0.8), 1e-4));
        assert_eq!(arena.record(3.0, Events::arrivals).len(), 1);
        assert_at(&arena, walker, vec2(-6.0, 8.0), 1e-5);
        assert_eq!(arena.get(walker).order(), Order::Stop);
    }
}

#[test]
fn a_move_ignores_enemies_even_those_that_hit_it() {
    let mut arena = stage("");
    let (brawler, post) = (arena.add("brawler", "red", 0.0, 0.0), arena.add("post", "blue", 3.0, 1.2));
    arena.order(&[brawler], Order::Move(vec2(12.0, 0.0))).unwrap();
    arena.damage(&[brawler], Damage::new(1.0).by(post)).unwrap();
    arena.run(5.0);
    assert_at(&arena, brawler, vec2(12.0, 0.0), 1e-5);
    assert_eq!(arena.lost(post), 0.0);
}

#[test]
fn an_attack_move_resumes_after_each_fight() {
    let mut arena = stage("");
    let brawler = arena.add("brawler", "red", 0.0, 0.0);
    let enemies = [(10.0, 3.0), (25.0, -3.0), (20.0, 15.0)].map(|(x, y)| arena.add("walker", "blue", x, y));
    arena.order(&[brawler], Order::AttackMove(vec2(40.0, 0.0))).unwrap();
    run_until(&mut arena, |arena| !arena.events().arrivals().is_empty());
    assert_at(&arena, brawler, vec2(40.0, 0.0), 1e-4);
    assert_eq!(enemies.map(|enemy| arena.lost(enemy)), [100.0, 100.0, 0.0]);
}

#[test]
fn a_hunter_finds_enemies_anywhere_even_those_that_come_later() {
    let mut arena = stage("[units.hound]\nextends = 'brawler'\nmove_speed = 60");
    let hound = arena.add("hound", "red", 0.0, 0.0);
    arena.order(&[hound], Order::Hunt).unwrap();
    arena.run(1.0);
    assert_at(&arena, hound, Vec2::ZERO, 0.0);
    let prey = [(-700.0, 300.0), (200.0, 0.0)].map(|(x, y)| arena.add("walker", "blue", x, y));
    let victims: Vec<_> = arena.record(45.0, Events::deaths).iter().map(|death| death.unit.id).collect();
    assert_eq!(victims, [prey[1], prey[0]]);
}

#[test]
fn a_unit_that_holds_fires_at_what_is_in_range_and_never_chases() {
    let mut arena = stage("");
    let (guard, post) = (arena.add("brawler", "red", 0.0, 0.0), arena.add("post", "blue", 3.0, 0.0));
    arena.order(&[guard], Order::Hold).unwrap();
    arena.damage(&[guard], Damage::new(1.0).by(post)).unwrap();
    arena.run(2.0);
    assert_eq!(arena.lost(post), 0.0);
    let intruder = arena.add("post", "blue", -1.4, 0.0);
    arena.run(0.5);
    assert_eq!(arena.lost(intruder), 10.0);
    assert_at(&arena, guard, Vec2::ZERO, 0.0);
}

#[test]
fn queued_orders_run_in_turn() {
    let mut arena = stage("");
    let walker = arena.add("walker", "red", 0.0, 0.0);
    let corners = [vec2(3.0, 0.0), vec2(3.0, 3.0), vec2(0.0, 3.0)];
    let orders = [Order::Move(corners[0]), Order::AttackMove(corners[1]), Order::Move(corners[2]), Order::Hold];
    orders.into_iter().for_each(|order| arena.queue_order(&[walker], order).unwrap());
    for (done, corner) in corners.into_iter().enumerate() {
        assert_eq!(arena.get(walker).order(), orders[done]);
        assert_eq!(arena.get(walker).queued_orders(), orders[done + 1..]);
        run_until(&mut arena, |arena| !arena.events().arrivals().is_empty());
        assert_at(&arena, walker, corner, 1e-5);
    }
    assert_eq!(arena.get(walker).order(), Order::Hold);
}

#[test]
fn a_new_order_replaces_the_whole_queue() {
    let mut arena = stage("");
    let walker = arena.add("walker", "red", 0.0, 0.0);
    [10.0, 20.0].into_iter().for_each(|x| arena.queue_order(&[walker], Order::Move(vec2(x, 0.0))).unwrap());
    arena.run(1.0);
    arena.order(&[walker], Order::Stop).unwrap();
    assert_eq!(arena.record(10.0, Events::arrivals), []);
    assert_at(&arena, walker, vec2(3.0, 0.0), 1e-4);
}

#[test]
fn a_group_of_any_size_keeps_its_offsets() {
    for count in AWKWARD_COUNTS {
        let mut arena = stage("");
        let offset = |nth: usize| vec2(0.0, 2.0 * nth as f32 - (count as f32 - 1.0));
        let group: Vec<_> = (0..count).map(|nth| arena.add("walker", "red", 0.0, offset(nth).y)).collect();
        arena.order(&group, Order::Move(vec2(3.0, 4.0))).unwrap();
        for (seconds, center, arrivals) in [(1.0, vec2(1.8, 2.4), 0), (1.0, vec2(3.0, 4.0), count)] {
            assert_eq!(arena.record(seconds, Events::arrivals).len(), arrivals);
            group.iter().enumerate().for_each(|(nth, &unit)| assert_at(&arena, unit, center + offset(nth), 1e-3));
        }
    }
}

#[test]
fn a_group_keeps_its_offsets_through_queued_moves() {
    let mut arena = stage("");
    let group = [-2.0, 2.0].map(|y| arena.add("walker", "red", 0.0, y));
    arena.order(&group, Order::Move(vec2(6.0, 0.0))).unwrap();
    arena.queue_order(&group, Order::Move(vec2(6.0, 6.0))).unwrap();
    arena.run(5.0);
    assert_at(&arena, group[0], vec2(6.0, 4.0), 1e-4);
    assert_at(&arena, group[1], vec2(6.0, 8.0), 1e-4);
}

#[test]
fn orders_for_each_unit_go_to_exactly_their_points() {
    let mut arena = stage("");
    let goals = [(0.0, vec2(-4.0, 1.0)), (5.0, vec2(9.0, 2.0))];
    let walkers = goals.map(|(x, goal)| (arena.add("walker", "red", x, 0.0), goal));
    arena.order_each(&walkers.map(|(walker, goal)| (walker, Order::Move(goal)))).unwrap();
    arena.run(2.0);
    walkers.into_iter().for_each(|(walker, goal)| assert_at(&arena, walker, goal, 1e-5));
}

#[test]
fn a_crowd_that_is_sent_to_one_point_all_arrives() {
    let mut arena = stage("");
    for nth in 0..50 {
        let spawn = arena.recruit("walker", "red", 1.5 * (nth % 7) as f32, 1.5 * (nth / 7) as f32);
        arena.spawn(spawn.order(Order::Move(vec2(30.0, 0.0)))).unwrap();
    }
    assert_eq!(arena.record(60.0, Events::arrivals).len(), 50);
}
