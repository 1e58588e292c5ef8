//! Homing, dodging, arc height, lifetimes and ids.

use crate::common::{Arena, assert_near};
use crate::stage::turret;
use maniple::events::ShotChange;
use maniple::{Events, UnitId};
use std::collections::BTreeSet;

/// One shot has just set off toward a post, which it would reach in a second.
fn loosed(projectile: &str) -> (Arena, UnitId) {
    let (mut arena, _) = turret(&format!(
        "weapons = [{{ damage = 10, range = 20, interval = 99, projectile = {{ speed = 15, {projectile} }} }}]"
    ));
    let [foe] = arena.posts([15.0]);
    arena.step();
    (arena, foe)
}

fn fate(arena: &mut Arena) -> Vec<(u32, ShotChange)> {
    arena.timeline(4.0, Events::shots).into_iter().map(|(tick, shot)| (tick, shot.change)).collect()
}

#[test]
fn only_an_unguided_shot_can_be_sidestepped() {
    for (homing, lost) in [(true, 10.0), (false, 0.0)] {
        let (mut arena, foe) = loosed(&format!("homing = {homing}"));
        arena.put(foe, 15.0, 3.0);
        arena.run(2.0);
        assert_eq!(arena.lost(foe), lost);
    }
}

#[test]
fn a_shots_height_is_a_parabola_that_peaks_halfway() {
    let (mut arena, _) = loosed("arc_height = 4");
    for tick in 0..30 {
        let (shot, flown) = (arena.projectiles().next().unwrap(), f64::from(tick) / 30.0);
        assert_near(shot.position.x, 15.0 * flown, 1e-3);
        assert_near(shot.height, 16.0 * flown * (1.0 - flown), 1e-3);
        arena.step();
    }
}

#[test]
fn a_shot_fizzles_when_its_lifetime_ends_first() {
    let (mut arena, foe) = loosed("lifetime = 0.5");
    let fate = fate(&mut arena);
    assert!(matches!(fate[..], [(16..=17, ShotChange::Fizzled)]), "{fate:?}");
    assert_eq!((arena.lost(foe), arena.projectiles().count()), (0.0, 0));
}

#[test]
fn a_shot_that_arrives_as_its_lifetime_ends_lands() {
    let (mut arena, foe) = loosed("lifetime = 1");
    assert_eq!((fate(&mut arena), arena.lost(foe)), (vec![(31, ShotChange::Landed)], 10.0));
}

#[test]
fn a_homing_shot_that_loses_its_target_does_what_the_data_says() {
    for (keys, change, lost) in [
        ("on_lost = 'fly_on'", ShotChange::Landed, 0.0),
        ("on_lost = 'fizzle'", ShotChange::Fizzled, 0.0),
        ("on_lost = 'retarget'", ShotChange::Landed, 10.0),
        ("on_lost = 'retarget', retarget_radius = 1", ShotChange::Landed, 0.0),
    ] {
        for lose in [Arena::kill, |arena: &mut Arena, foe| arena.despawn(foe).unwrap()] {
            let (mut arena, foe) = loosed(&format!("homing = true, {keys}"));
            let other = arena.add("post", "blue", 15.0, 4.0);
            arena.run(0.8);
            lose(&mut arena, foe);
            let changes: Vec<_> = fate(&mut arena).into_iter().map(|(_, change)| change).collect();
            assert_eq!((changes, arena.lost(other)), (vec![change], lost), "{keys}");
        }
    }
}

#[test]
fn a_shot_keeps_one_id_in_views_and_events() {
    let (mut arena, _) =
        turret("weapons = [{ damage = 1, range = 20, interval = 0.2, burst.count = 3, projectile.speed = 10 }]");
    arena.posts([10.0]);
    let (mut flying, mut seen) = (BTreeSet::new(), BTreeSet::new());
    for _ in 0..90 {
        arena.step();
        for event in arena.events().shots() {
            match event.change {
                ShotChange::Launched => assert!(seen.insert(event.shot) && flying.insert(event.shot)),
                _ => assert!(flying.remove(&event.shot)),
            }
        }
        assert_eq!(arena.projectiles().map(|shot| shot.id).collect::<BTreeSet<_>>(), flying);
    }
    assert_eq!(seen.len(), 45);
}
