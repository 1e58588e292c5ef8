//! Overlapping bodies push each other apart.

use crate::common::Arena;
use crate::stage::{assert_at, kill, stage};
use maniple::{Order, UnitId, Vec2, vec2};

fn pair(rules: &str, left: &str, right: &str, apart: f32) -> (Arena, UnitId, UnitId) {
    let mut arena = stage(rules);
    let (left, right) = (arena.add(left, "red", 0.0, 0.0), arena.add(right, "red", apart, 0.0));
    (arena, left, right)
}

#[track_caller]
fn assert_steps_to((mut arena, left, right): (Arena, UnitId, UnitId), expected: [f32; 2]) {
    arena.step();
    assert_at(&arena, left, vec2(expected[0], 0.0), 1e-3);
    assert_at(&arena, right, vec2(expected[1], 0.0), 1e-3);
}

fn pile(count: usize) -> Arena {
    let mut arena = stage("");
    let spawns = vec![arena.recruit("walker", "red", 20.0, -30.0); count];
    arena.spawn_all(&spawns).unwrap();
    arena
}

fn positions(arena: &Arena) -> Vec<Vec2> {
    let mut units: Vec<_> = arena.units().collect();
    units.sort_by_key(|unit| unit.id());
    units.iter().map(|unit| unit.position()).collect()
}

fn longest_move(arena: &mut Arena, ticks: u32) -> f32 {
    let before = positions(arena);
    (0..ticks).for_each(|_| arena.step());
    before.iter().zip(positions(arena)).map(|(before, after)| before.distance(after)).fold(0.0, f32::max)
}

fn least_spacing(arena: &Arena) -> f32 {
    let all = positions(arena);
    let pairs = all.iter().enumerate().flat_map(|(nth, a)| all[..nth].iter().map(|b| a.distance(*b)));
    pairs.fold(f32::INFINITY, f32::min)
}

#[test]
fn each_of_a_pair_moves_a_quarter_of_the_overlap() {
    assert_steps_to(pair("", "walker", "walker", 0.6), [-0.1, 0.7]);
    assert_steps_to(pair("", "walker", "walker", 1.0), [0.0, 1.0]);
}

#[test]
fn a_push_is_shared_by_mass() {
    assert_steps_to(pair("[units.ox]\nextends = 'walker'\nmass = 3", "ox", "walker", 0.6), [-0.05, 0.75]);
}

#[test]
fn a_push_moves_a_unit_by_at_most_its_radius() {
    assert_steps_to(pair("[units.whale]\nextends = 'walker'\nradius = 5", "whale", "walker", 1.5), [-1.0, 2.0]);
}

#[test]
fn only_living_bodies_on_one_layer_push() {
    assert_steps_to(pair("", "bird", "walker", 0.6), [0.0, 0.6]);
    assert_steps_to(pair("", "bird", "bird", 0.6), [-0.1, 0.7]);
    let hovering = "[units.skiff]\nextends = 'walker'\nmovement = 'hover'";
    assert_steps_to(pair(hovering, "skiff", "walker", 0.6), [-0.1, 0.7]);

    let (mut arena, corpse, walker) = pair("", "walker", "walker", 0.6);
    kill(&mut arena, corpse);
    assert_steps_to((arena, corpse, walker), [0.0, 0.6]);
}

#[test]
fn a_unit_that_holds_or_cannot_move_is_never_pushed() {
    for (kind, order) in [("post", Order::Stop), ("walker", Order::Hold)] {
        let (mut arena, fixed, walker) = pair("", kind, "walker", 0.6);
        arena.order(&[fixed], order).unwrap();
        arena.run(2.0);
        assert_at(&arena, fixed, Vec2::ZERO, 0.0);
        assert_at(&arena, walker, vec2(1.0, 0.0), 0.01);
    }
}

#[test]
fn nothing_passes_through_a_wall_of_fixed_units() {
    for (speed, runners) in [(3, 1), (90, 1), (3, 200), (30, 200)] {
        let mut arena = stage(&format!("[units.runner]\nextends = 'walker'\nmove_speed = {speed}"));
        (-100..=100).for_each(|y| _ = arena.add("post", "red", 0.0, y as f32));
        let mut charge = |nth: i32| {
            let spawn = arena.recruit("runner", "red", -3.0 - (nth / 10) as f32, (nth % 10) as f32 - 4.7);
            arena.spawn(spawn.order(Order::Move(vec2(10.0, 0.3)))).unwrap()
        };
        let runners: Vec<_> = (0..runners).map(&mut charge).collect();
        arena.run(15.0);
        let through = runners.iter().filter(|&&runner| arena.get(runner).position().x > 0.0).count();
        assert_eq!(through, 0, "of {} at speed {speed}", runners.len());
    }
}

#[test]
fn bodies_of_no_size_on_one_point_stay_put() {
    assert_steps_to(pair("[units.wisp]\nextends = 'walker'\nradius = 0", "wisp", "wisp", 0.0), [0.0, 0.0]);
}

#[test]
fn small_piles_part_fully() {
    for count in [2, 7, 8, 9, 16, 17, 40] {
        let mut arena = pile(count);
        arena.run(20.0);
        assert!(least_spacing(&arena) > 0.95, "{count} units are {} apart", least_spacing(&arena));
    }
}

#[test]
fn a_thousand_units_on_one_point_spread_out_and_settle() {
    let mut arena = pile(1000);
    for _ in 0..60 {
        let step = longest_move(&mut arena, 1);
        assert!(step <= 0.501, "a push of {step} is more than the radius");
    }
    arena.run(58.0);
    assert!(least_spacing(&arena) > 0.9, "two are only {} apart", least_spacing(&arena));
    // Packed tightly they would fill a circle of radius 17.
    let furthest = positions(&arena).iter().map(|at| at.distance(vec2(20.0, -30.0))).fold(0.0, f32::max);
    assert!(furthest < 35.0, "one was flung {furthest} away");
    let (jitter, drift) = (longest_move(&mut arena, 1), longest_move(&mut arena, 30));
    assert!(jitter < 0.002 && drift < 0.05, "they still move {jitter} a tick and {drift} a second");
}

#[test]
fn a_crowd_that_holds_its_position_stays_put() {
    let mut arena = pile(20);
    let ids = arena.columns().ids().to_vec();
    arena.order(&ids, Order::Hold).unwrap();
    (0..3).for_each(|_| arena.step());
    assert_eq!(positions(&arena), [vec2(20.0, -30.0); 20]);
}
