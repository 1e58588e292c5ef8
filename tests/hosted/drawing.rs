//! What a renderer reads, and how it draws between ticks.

use crate::stage::{Arena, RULES, assert_at, assert_near, hosted};
use maniple::{Battle, Config, Order, ProjectileColumns, Target, UnitId, Vec2, Workload, vec2};
use std::collections::HashMap;

fn step_of(battle: &Battle, unit: UnitId) -> Vec2 {
    let (columns, row) = (battle.columns(), battle.unit(unit).unwrap().row());
    vec2(columns.step_x()[row], columns.step_y()[row])
}

#[test]
fn a_step_is_a_ticks_walk_and_for_a_hosted_unit_the_walk_that_it_asks_for() {
    for (mut arena, walked) in [(Arena::new(RULES), vec2(0.3, 0.4)), (hosted(), Vec2::ZERO)] {
        let (walker, post) = (arena.add("walker", "red", 0.0, 0.0), arena.add("post", "red", -5.0, 0.0));
        arena.order(&[walker], Order::Move(vec2(30.0, 40.0))).unwrap();
        arena.step();
        assert_at(step_of(&arena, walker), 0.3, 0.4);
        assert_at(arena.get(walker).position(), walked.x, walked.y);
        assert_eq!(step_of(&arena, post), Vec2::ZERO);
    }
}

#[test]
fn a_blink_is_not_drawn_as_a_walk() {
    let mut arena = Arena::new(RULES);
    let (walker, blink) = (arena.add("walker", "red", 0.0, 0.0), arena.rules().find("blink").unwrap());
    arena.cast(walker, blink, Target::Point(vec2(6.0, 0.0))).unwrap();
    arena.step();
    assert_eq!((arena.get(walker).position(), step_of(&arena, walker)), (vec2(6.0, 0.0), Vec2::ZERO));
}

#[test]
fn stepping_back_finds_each_unit_and_shot_where_it_was_a_tick_ago() {
    let mut battle = Workload::Front.scenario(400).unwrap().start(Config::default()).unwrap().into_battle();
    let (mut shots, mut shots_checked) = (ProjectileColumns::default(), 0);
    for _ in 0..400 {
        let units_were: HashMap<_, _> = battle.units().map(|unit| (unit.id(), unit.position())).collect();
        let shots_were: HashMap<_, _> = battle.projectiles().map(|shot| (shot.id, shot.position)).collect();
        battle.step();
        for unit in battle.units() {
            let was = units_were[&unit.id()];
            assert_at(unit.position() - step_of(&battle, unit.id()), was.x, was.y);
        }
        battle.projectiles_into(&mut shots);
        for (at, id) in shots.ids().iter().enumerate() {
            let (now, step) = (vec2(shots.x()[at], shots.y()[at]), vec2(shots.step_x()[at], shots.step_y()[at]));
            let was = shots_were.get(id).copied().unwrap_or(now);
            assert!((now - step).abs_diff_eq(was, 0.01), "shot {id} went from {was} to {now} by {step}");
            shots_checked += 1;
        }
    }
    assert!(shots_checked > 1000 && battle.tally().deaths > 0);
}

#[test]
fn the_columns_of_a_shot_follow_its_arc_and_empty_when_it_lands() {
    let mut arena = hosted();
    let mortar = arena.add("mortar", "red", 0.0, 0.0);
    arena.order(&[mortar], Order::AttackGround(vec2(0.0, 8.0))).unwrap();
    let mut shots = ProjectileColumns::default();
    for (flown, height) in [0.0, 0.875, 1.5, 1.875, 2.0, 1.875, 1.5, 0.875].into_iter().enumerate() {
        arena.step();
        arena.projectiles_into(&mut shots);
        assert_eq!(shots.kinds(), [arena.get(mortar).kind()]);
        assert_eq!(shots.factions(), [arena.get(mortar).faction()]);
        assert_at(vec2(shots.x()[0], shots.y()[0]), 0.0, flown as f32);
        assert_at(vec2(shots.step_x()[0], shots.step_y()[0]), 0.0, flown.min(1) as f32);
        assert_near(shots.heights()[0], height, 1e-4);
    }
    arena.step();
    arena.projectiles_into(&mut shots);
    assert!(shots.ids().is_empty() && shots.x().is_empty() && shots.heights().is_empty());
}

#[test]
fn the_columns_of_units_show_what_was_written_and_dealt() {
    let mut arena = hosted();
    let ids = [arena.add("archer", "red", 0.0, 0.0), arena.add("post", "blue", 0.0, 0.0)];
    arena.set_positions(&[1.0, 4.0], &[2.0, 3.0]).unwrap();
    arena.set_facings(&[0.0, -2.0], &[5.0, 0.0]).unwrap();
    arena.step();
    let columns = arena.columns();
    assert_eq!(columns.ids(), ids);
    assert_eq!([columns.x(), columns.y()], [[1.0, 4.0], [2.0, 3.0]]);
    assert_eq!([columns.facing_x(), columns.facing_y()], [[0.0, -1.0], [1.0, 0.0]]);
    assert_eq!((columns.health(), columns.max_health()), (&[1000.0, 990.0][..], &[1000.0; 2][..]));
}
