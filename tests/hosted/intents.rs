//! What hosted units ask for, and what comes of granting it.

use crate::stage::{Arena, assert_at, assert_near, hosted, motion_of, play};
use maniple::{BuffApplication, Damage, Events, Motion, Mover, Order, Target, UnitId, Vec2, vec2};

fn afflict(arena: &mut Arena, unit: UnitId, buff: &str, applier: UnitId) {
    let buff = BuffApplication::new(arena.rules().buff(buff).unwrap()).by(applier);
    assert_eq!(arena.apply_buff(&[unit], buff), Ok(1));
}

fn cast(arena: &mut Arena, unit: UnitId, ability: &str, target: Target) {
    let ability = arena.rules().find(ability).unwrap();
    arena.cast(unit, ability, target).unwrap();
}

/// An archer that has noticed a post 10 away.
fn chase() -> (Arena, UnitId, UnitId) {
    let mut arena = hosted();
    let (archer, post) = (arena.add("archer", "red", 0.0, 0.0), arena.add("post", "blue", 10.0, 0.0));
    arena.step();
    (arena, archer, post)
}

#[test]
fn a_chaser_asks_to_come_within_its_range_plus_both_radii_and_then_to_face() {
    let (mut arena, archer, post) = chase();
    let position = vec2(10.0, 0.0);
    let approach = Motion::Approach { target: Some(post), position, range: 5.0 * 0.98, speed: 5.0 };
    assert_eq!(motion_of(&arena, archer), Some(approach));
    assert_eq!(motion_of(&arena, post), None);

    play(&mut arena, 9);
    assert_eq!((motion_of(&arena, archer), arena.lost(post)), (Some(approach), 0.0));
    play(&mut arena, 1);
    assert_eq!((motion_of(&arena, archer), arena.lost(post)), (Some(Motion::Face { position }), 10.0));
    assert_eq!(arena.get(archer).position(), vec2(5.0, 0.0));
}

#[test]
fn a_chaser_that_stops_at_exactly_the_range_it_asked_for_fires() {
    let mut arena = hosted();
    let posts: Vec<_> = (0..40)
        .map(|nth| {
            let (x, y) = (100.0 * nth as f32, 0.37 * nth as f32);
            arena.add("archer", "red", x, 0.0);
            arena.add("post", "blue", x + 7.3, y)
        })
        .collect();
    arena.step();
    let stops = arena.intents().map(|intent| {
        let Motion::Approach { position, range, .. } = intent.motion else { panic!("{intent:?}") };
        (intent.unit.id, position.move_towards(arena.get(intent.unit.id).position(), range))
    });
    let stops: Vec<_> = stops.collect();
    arena.teleport(&stops).unwrap();
    arena.step();
    assert_eq!(posts.iter().map(|&post| arena.lost(post)).collect::<Vec<_>>(), [10.0; 40]);
}

#[test]
fn intents_name_their_rows_and_user_data_and_leave_out_the_engines_units() {
    let mut arena = hosted();
    let walker = |nth: u64| arena.recruit("walker", "red", 3.0 * nth as f32, 0.0).user_data(100 + nth);
    let spawns: Vec<_> = (0..5).map(|nth| walker(nth).order(Order::Move(vec2(0.0, 50.0)))).collect();
    let ids = arena.spawn_all(&spawns).unwrap();
    arena.set_mover(&ids[2..3], Mover::Engine).unwrap();
    arena.despawn(ids[0]).unwrap();
    arena.step();
    let mut named: Vec<_> = arena.intents().map(|intent| (intent.unit.id, intent.unit.user_data)).collect();
    named.sort_unstable();
    assert_eq!(named, [(ids[1], 101), (ids[3], 103), (ids[4], 104)]);
    assert!(arena.intents().all(|intent| arena.columns().ids()[intent.row] == intent.unit.id));
    assert!(arena.intents().is_sorted_by_key(|intent| intent.row));
}

#[test]
fn a_walk_ends_within_the_units_radius_by_any_road_and_the_next_order_follows() {
    let mut arena = hosted();
    let walker = arena.add("walker", "red", 0.0, 0.0);
    let goals = [vec2(10.0, 0.0), vec2(10.0, 10.0)];
    goals.iter().for_each(|&goal| arena.queue_order(&[walker], Order::Move(goal)).unwrap());
    let walk_to = |position| Some(Motion::Approach { target: None, position, range: 0.0, speed: 5.0 });
    for (x, y, goal, arrivals) in [(0.0, -30.0, 0, 0), (10.6, 0.0, 0, 0), (10.4, 0.0, 1, 1)] {
        arena.set_positions(&[x], &[y]).unwrap();
        arena.step();
        assert_eq!((motion_of(&arena, walker), arena.events().arrivals().len()), (walk_to(goals[goal]), arrivals));
    }
    play(&mut arena, 25);
    assert_eq!((motion_of(&arena, walker), arena.get(walker).order()), (None, Order::Stop));
}

#[test]
fn a_bombardment_asks_for_its_range_plus_its_own_radius() {
    let mut arena = hosted();
    let (mortar, position) = (arena.add("mortar", "red", 0.0, 0.0), vec2(20.0, 0.0));
    arena.order(&[mortar], Order::AttackGround(position)).unwrap();
    arena.step();
    assert_eq!(
        motion_of(&arena, mortar),
        Some(Motion::Approach { target: None, position, range: 12.5 * 0.98, speed: 5.0 })
    );
    play(&mut arena, 18);
    assert_eq!((motion_of(&arena, mortar), arena.projectiles().count()), (Some(Motion::Face { position }), 1));
    assert_at(arena.get(mortar).position(), 7.5, 0.0);
}

#[test]
fn speed_follows_buffs_and_control_stops_the_asking() {
    let position = vec2(10.0, 0.0);
    for buff in ["haste", "root", "stun"] {
        let (mut arena, archer, post) = chase();
        afflict(&mut arena, archer, buff, post);
        arena.step();
        let expected = match buff {
            "haste" => Some(Motion::Approach { target: Some(post), position, range: 5.0 * 0.98, speed: 10.0 }),
            "root" => Some(Motion::Face { position }),
            _ => None,
        };
        assert_eq!(motion_of(&arena, archer), expected, "{buff}");
    }
}

#[test]
fn a_unit_that_holds_only_faces() {
    let (mut arena, archer, _) = chase();
    arena.order(&[archer], Order::Hold).unwrap();
    arena.set_positions(&[6.0, 10.0], &[0.0, 0.0]).unwrap();
    arena.run(1.0);
    assert_eq!(motion_of(&arena, archer), Some(Motion::Face { position: vec2(10.0, 0.0) }));
    arena.set_positions(&[6.0, 15.0], &[0.0, 0.0]).unwrap();
    play(&mut arena, 10);
    assert_eq!(arena.get(archer).position(), vec2(6.0, 0.0));
}

#[test]
fn the_dead_and_the_withdrawn_want_nothing() {
    for order in [Order::Stop, Order::Move(vec2(0.0, 50.0)), Order::AttackGround(vec2(0.0, 50.0))] {
        for dies in [true, false] {
            let (mut arena, archer, _) = chase();
            arena.order(&[archer], order).unwrap();
            arena.step();
            assert!(motion_of(&arena, archer).is_some());
            if dies { arena.damage(&[archer], Damage::new(1000.0)) } else { arena.withdraw(&[archer]) }.unwrap();
            assert_eq!(motion_of(&arena, archer), None, "{order:?}, dies: {dies}");
        }
    }
}

#[test]
fn nobody_asks_to_approach_a_target_that_has_gone() {
    let (mut arena, archer, post) = chase();
    arena.despawn(post).unwrap();
    arena.add("post", "red", 0.0, 30.0);
    assert_eq!(motion_of(&arena, archer), None);
}

#[test]
fn fear_asks_to_flee_straight_away_for_as_long_as_it_lasts() {
    let mut arena = hosted();
    let (walker, post) = (arena.add("walker", "red", 3.0, 4.0), arena.add("post", "blue", 0.0, 0.0));
    afflict(&mut arena, walker, "fear", post);
    let Some(Motion::Flee { direction, speed }) = motion_of(&arena, walker) else { panic!("it does not flee") };
    assert_at(direction, 0.6, 0.8);
    assert_near(speed, 5.0, 1e-5);
    play(&mut arena, 20);
    assert_at(arena.get(walker).position(), 6.0, 8.0);
}

#[test]
fn a_knockback_asks_for_its_distance_in_equal_steps_and_a_host_may_refuse_them() {
    let mut arena = hosted();
    let (walker, post) = (arena.add("walker", "red", 0.0, 2.0), arena.add("post", "blue", 0.0, 0.0));
    afflict(&mut arena, walker, "shove", post);
    let Some(Motion::Displace { step }) = motion_of(&arena, walker) else { panic!("it is not thrown") };
    assert_at(step, 0.0, 1.5);
    play(&mut arena, 10);
    assert_at(arena.get(walker).position(), 0.0, 8.0);

    afflict(&mut arena, walker, "shove", post);
    arena.run(1.0);
    assert_at(arena.get(walker).position(), 0.0, 8.0);
    assert_eq!(motion_of(&arena, walker), None);
}

#[test]
fn a_roll_carries_its_caster_the_whole_distance() {
    let mut arena = hosted();
    let walker = arena.add("walker", "red", 0.0, 0.0);
    cast(&mut arena, walker, "roll", Target::Direction(Vec2::NEG_X));
    play(&mut arena, 10);
    assert_at(arena.get(walker).position(), -3.0, 0.0);
}

/// The jumps that a host sees in two seconds, if it reads intents before each tick.
fn jumps(arena: &mut Arena, unit: UnitId) -> Vec<Vec2> {
    let jump = |_| {
        let motion = motion_of(arena, unit);
        play(arena, 1);
        if let Some(Motion::Jump { position }) = motion { Some(position) } else { None }
    };
    (0..20).filter_map(jump).collect()
}

#[test]
fn a_blink_and_a_respawn_are_each_reported_once_as_a_jump() {
    let mut arena = hosted();
    let phoenix = arena.add("phoenix", "red", 1.0, 1.0);
    cast(&mut arena, phoenix, "blink", Target::Point(vec2(6.0, 1.0)));
    assert_eq!(jumps(&mut arena, phoenix), [vec2(6.0, 1.0)]);
    arena.damage(&[phoenix], Damage::new(1000.0)).unwrap();
    assert_eq!(jumps(&mut arena, phoenix), [vec2(1.0, 1.0)]);
    assert_eq!((arena.get(phoenix).position(), arena.get(phoenix).mover()), (vec2(1.0, 1.0), Mover::Host));
}

#[test]
fn a_cast_does_not_turn_a_hosted_caster() {
    let mut arena = hosted();
    let (walker, post) = (arena.add("walker", "red", 0.0, 0.0), arena.add("post", "blue", 0.0, 2.0));
    arena.face(&[(walker, Vec2::NEG_X)]).unwrap();
    cast(&mut arena, walker, "zap", Target::Unit(post));
    assert_eq!(arena.record(0.5, Events::hits).len(), 1);
    assert_eq!(arena.get(walker).facing(), Vec2::NEG_X);
}
