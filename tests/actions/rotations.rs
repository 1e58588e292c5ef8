//! What units cast on their own. They decide on their turn to scan, so times hold to within 8 ticks.

use crate::common::{Arena, assert_near};
use crate::stage::{HURT, turret};
use maniple::events::CastChange;
use maniple::{Events, Target, UnitId, vec2};

/// Its weapon gives it a target, and winds up for too long to muddle the counts.
fn caster(rotation: &str, spell: &str) -> (Arena, UnitId) {
    let weapon = "{ damage = 1, range = 20, windup = 90, interval = 99 }";
    turret(&format!("weapons = [{weapon}]\nrotation = [{rotation}]\n[abilities.spell]\nrange = 10\n{spell}"))
}

fn aims(arena: &mut Arena, seconds: f64) -> Vec<Target> {
    let casts = arena.record(seconds, Events::casts).into_iter();
    casts.filter(|cast| cast.change == CastChange::Started).map(|cast| cast.target).collect()
}

#[test]
fn the_first_entry_that_can_be_cast_is() {
    let (mut arena, _) = caster("{ ability = 'spell' }, { ability = 'jab' }", &format!("cooldown = 3\n{HURT}"));
    arena.posts([5.0]);
    let hits: Vec<_> = arena.record(7.0, Events::hits).iter().map(|hit| hit.applied).collect();
    assert_eq!(hits[..6], [10.0, 1.0, 1.0, 10.0, 1.0, 1.0]);
}

#[test]
fn an_entry_that_cannot_be_paid_for_or_aimed_gives_way() {
    for spell in ["cost.mana = 500", "targets.layers = ['air']"] {
        let (mut arena, _) = caster("{ ability = 'spell' }, { ability = 'jab' }", &format!("{spell}\n{HURT}"));
        let [foe] = arena.posts([5.0]);
        arena.run(0.9);
        assert_eq!(arena.lost(foe), 1.0, "{spell}");
    }
}

#[test]
fn a_unit_with_an_aggro_range_fights_with_spells_that_outreach_its_weapons() {
    let casts = ["move_speed = 3", "weapons = [{ damage = 1 }]"].map(|keys| {
        let (mut arena, _) = turret(&format!("rotation = [{{ ability = 'jab' }}]\n{keys}"));
        arena.posts([5.0]);
        aims(&mut arena, 0.9).len()
    });
    assert_eq!(casts, [1, 1]);
}

#[test]
fn an_entry_keeps_its_interval() {
    let (mut arena, _) = caster("{ ability = 'spell', every = 3 }", HURT);
    arena.posts([5.0]);
    let ticks = arena.hit_ticks(11.0);
    assert_eq!(ticks.len(), 4);
    assert!(ticks.windows(2).all(|pair| (90..98).contains(&(pair[1] - pair[0]))), "{ticks:?}");
}

#[test]
fn an_entry_waits_for_the_casters_health_window() {
    for (lost, casts) in [(0.0, 0), (499.0, 0), (500.0, 1), (750.0, 1), (751.0, 0)] {
        let (mut arena, mage) = caster("{ ability = 'spell', health_below = '50%', health_above = '25%' }", HURT);
        arena.posts([5.0]);
        arena.hurt(mage, lost);
        assert_eq!(aims(&mut arena, 0.9).len(), casts, "{lost} lost");
    }
}

#[test]
fn an_entry_waits_for_the_targets_health() {
    let (mut arena, _) = caster("{ ability = 'spell', target_health_below = '20%' }", HURT);
    let [foe] = arena.posts([5.0]);
    assert_eq!(aims(&mut arena, 1.0), []);
    arena.hurt(foe, 850.0);
    assert_eq!(aims(&mut arena, 0.9), [Target::Unit(foe)]);
}

#[test]
fn a_cast_on_self_waits_for_a_fight_unless_its_rule_is_self() {
    for (rule, at_peace) in [("current", 0), ("self", 1)] {
        let (mut arena, _) = caster(
            &format!("{{ ability = 'spell', target = '{rule}' }}"),
            "target = 'self'\ncooldown = 99\neffects = [{ custom = 'ping' }]",
        );
        assert_eq!(aims(&mut arena, 1.0).len(), at_peace);
        arena.posts([5.0]);
        assert_eq!(aims(&mut arena, 1.0).len(), 1 - at_peace);
    }
}

#[test]
fn the_nearest_rule_picks_among_those_that_the_ability_is_for() {
    let (mut arena, _) =
        caster("{ ability = 'spell', target = 'nearest' }", &format!("targets.tags = ['undead']\n{HURT}"));
    arena.posts([2.0]);
    let [_, near] = [8.0, -6.0].map(|x| arena.add("ghoul", "blue", x, 0.0));
    assert_eq!(aims(&mut arena, 0.9), [Target::Unit(near)]);
}

#[test]
fn a_healer_tends_the_least_share_of_health_first_and_then_rests() {
    let (mut arena, _) =
        caster("{ ability = 'spell', target = 'weakest' }", "affects = 'allies'\neffects = [{ heal.amount = 999 }]");
    let [post, mouse, distant] =
        [("post", 3.0), ("mouse", 5.0), ("post", 20.0)].map(|(kind, x)| arena.add(kind, "red", x, 0.0));
    [(post, 600.0), (mouse, 10.0), (distant, 900.0)].into_iter().for_each(|(unit, lost)| arena.hurt(unit, lost));
    assert_eq!(aims(&mut arena, 5.0), [Target::Unit(post), Target::Unit(mouse)]);
}

#[test]
fn a_point_is_taken_from_the_target_or_straight_away_from_it() {
    for (rule, x) in [("current", 5.0), ("away", -10.0)] {
        let (mut arena, mage) = caster(
            &format!("{{ ability = 'spell', target = '{rule}' }}"),
            "target = 'point'\neffects = [{ blink = {} }]",
        );
        arena.posts([5.0]);
        assert_eq!(aims(&mut arena, 0.9), [Target::Point(vec2(x, 0.0))]);
        assert_near(arena.get(mage).position().x, x.into(), 1e-4);
    }
}

#[test]
fn a_rotation_raises_the_dead() {
    let (mut arena, _) = caster(
        "{ ability = 'spell', target = 'nearest' }",
        "affects = 'allies'\ncorpses = true\neffects = [{ revive = '50%' }]",
    );
    let friend = arena.add("post", "red", 4.0, 0.0);
    arena.kill(friend);
    arena.run(1.0);
    assert_eq!(arena.get(friend).health(), 500.0);
}

#[test]
fn a_rotation_resumes_after_an_interruption_a_stun_or_death() {
    let setbacks: [fn(&mut Arena, UnitId); 4] = [
        |arena, mage| arena.interrupt(&[mage]).unwrap(),
        |arena, mage| arena.hurt(mage, 1.0),
        |arena, mage| arena.give(mage, "stun"),
        |arena, mage| {
            arena.kill(mage);
            arena.run(3.0);
            arena.revive(&[mage], 100.0).unwrap();
        },
    ];
    for (number, setback) in setbacks.into_iter().enumerate() {
        let (mut arena, mage) =
            caster("{ ability = 'spell' }", &format!("cast_time = 9\non_damage = 'interrupt'\n{HURT}"));
        arena.posts([5.0]);
        assert_eq!(aims(&mut arena, 1.0).len(), 1);
        setback(&mut arena, mage);
        assert_eq!(aims(&mut arena, 6.0).len(), 1, "setback {number}");
    }
}

#[test]
fn a_rotation_notices_a_refreshed_cooldown() {
    let (mut arena, mage) = caster(
        "{ ability = 'spell' }",
        &format!("cooldown = 99\n{HURT}\n[effects.reset]\neffects = [{{ refresh_cooldowns = {{}} }}]"),
    );
    arena.posts([5.0]);
    assert_eq!(aims(&mut arena, 3.0).len(), 1);
    let reset = arena.rules().effect("reset").unwrap();
    arena.run_effect(reset, &[Target::Unit(mage)], None).unwrap();
    assert_eq!(aims(&mut arena, 0.5).len(), 1);
}
