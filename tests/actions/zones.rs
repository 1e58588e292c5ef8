//! Effects that outlast their cast: areas on the ground, and volleys.

use crate::common::{Arena, assert_near};
use crate::stage::{HURT, duel, point};
use maniple::events::ShotChange;
use maniple::{Events, Target, UnitId, Vec2, vec2};

/// Four seconds of fire have just been laid around the foe.
fn ablaze(tables: &str) -> (Arena, UnitId, UnitId) {
    let (mut arena, mage, foe) = duel(&format!(
        "target = 'point'
        range = 9
        effects = [{{ zone = {{ duration = 4, area = {{ radius = 3, {HURT} }} }} }}]
        {tables}"
    ));
    arena.spell(mage, point(5.0, 0.0));
    (arena, mage, foe)
}

#[test]
fn a_zone_pulses_up_to_and_on_its_expiry_at_any_tick_rate() {
    for rate in [7, 30, 60] {
        let (mut arena, _, _) = ablaze(&format!("[tuning]\ntick_rate = {rate}"));
        assert_eq!(arena.hit_ticks(6.0), [1, 2, 3, 4].map(|second| second * rate));
    }
}

#[test]
fn a_zone_strikes_the_enemies_that_are_in_it_at_each_pulse() {
    let (mut arena, _, foe) = ablaze("");
    let ([late], friend) = (arena.posts([20.0]), arena.add("post", "red", 5.0, 2.0));
    arena.run(1.5);
    arena.put(foe, 30.0, 0.0);
    arena.put(late, 8.4, 0.0);
    arena.run(4.0);
    assert_eq!(arena.losses([foe, late, friend]), [10.0, 30.0, 0.0]);
}

#[test]
fn a_zone_earns_the_kill_after_its_owner_was_despawned() {
    let (mut arena, mage, _) = ablaze("");
    let mouse = arena.add("mouse", "blue", 6.0, 1.0);
    arena.despawn(mage).unwrap();
    let deaths = arena.record(5.0, Events::deaths);
    assert_eq!(deaths.iter().map(|it| (it.unit.id, it.killer.unwrap().id)).collect::<Vec<_>>(), [(mouse, mage)]);
}

#[test]
fn a_zone_shows_in_the_view_from_its_start_event_to_its_end() {
    let (mut arena, mage, _) = ablaze("");
    let start = arena.record(1.0, Events::zones)[0];
    let zone = arena.zones().next().unwrap();
    assert_eq!((zone.id, zone.owner, zone.position, zone.remaining), (start.zone, Some(mage), vec2(5.0, 0.0), 3.0));
    assert_eq!((start.ended, zone.ability), (false, arena.rules().ability("spell").ok()));
    let ends: Vec<_> = arena.timeline(4.0, Events::zones).iter().map(|(tick, it)| (*tick, it.zone, it.ended)).collect();
    assert_eq!((ends, arena.zones().len()), (vec![(120, zone.id, true)], 0));
}

fn landings(volley: &str) -> Vec<Vec2> {
    let (mut arena, mage, _) = duel(&format!(
        "target = 'point'\nrange = 20\neffects = [{{ volley = {{ projectile.speed = 20, {volley}, {HURT} }} }}]"
    ));
    arena.spell(mage, point(10.0, 0.0));
    let shots = arena.record(2.0, Events::shots).into_iter();
    shots.filter(|shot| shot.change == ShotChange::Landed).map(|shot| shot.position).collect()
}

#[test]
fn a_volley_fans_out_evenly() {
    for (volley, expected) in
        [("count = 3, spread = 90", &[-45, 0, 45][..]), ("count = 4, spread = 360", &[-135, -45, 45, 135])]
    {
        let landings = landings(volley);
        landings.iter().for_each(|landing| assert_near(landing.length(), 10.0, 1e-3));
        let mut angles: Vec<_> = landings.iter().map(|it| it.to_angle().to_degrees().round() as i32).collect();
        angles.sort_unstable();
        assert_eq!(angles, expected);
    }
}

#[test]
fn a_volley_scatters_each_shot_on_its_own() {
    let misses: Vec<_> = landings("count = 400, scatter = 2").iter().map(|it| it.distance(vec2(10.0, 0.0))).collect();
    let within = |radius| misses.iter().filter(|&&miss| miss <= radius).count() as f64;
    assert_eq!(within(2.001), 400.0);
    assert_near(within(1.0), 100.0, 35.0);
}

#[test]
fn a_homing_volley_carries_its_effects_to_a_target_that_moves() {
    let (mut arena, mage, foe) = duel(&format!(
        "range = 9\neffects = [{{ volley = {{ projectile = {{ speed = 10, homing = true }}, count = 3, {HURT} }} }}]"
    ));
    arena.spell(mage, Target::Unit(foe));
    let spell = arena.rules().ability("spell").ok();
    assert_eq!(arena.projectiles().map(|shot| shot.ability).collect::<Vec<_>>(), [spell; 3]);
    arena.put(foe, 0.0, 9.9);
    assert_eq!(arena.hit_ticks(2.0), [30; 3]);
}

#[test]
fn a_fireball_bursts_where_it_lands_with_nobody_under_it() {
    let (mut arena, mage, foe) = duel(&format!(
        "target = 'point'
        range = 9
        cast_time = 0.5
        effects = [{{ volley = {{ projectile.speed = 10, effects = [{{ area = {{ radius = 3, {HURT} }} }}] }} }}]"
    ));
    arena.spell(mage, point(7.0, 0.0));
    arena.run(2.0);
    assert_eq!(arena.lost(foe), 5.0);
}
