//! Heals, deaths and revivals, and what outlives its owner.

use crate::support::Arena;
use maniple::events::PresenceChange;
use maniple::{Damage, Error, Events, Order, vec2};

const RULES: &str = r#"
buffs.bleed = { duration = 3, pulse.effects = [{ damage.amount = 30 }] }

[units]
post.pools.health = { max = 100 }
troll.pools.health = { max = 100, regen = 10 }
ghoul = { extends = "post", corpse_time = 2 }
phoenix = { extends = "post", respawn = { after = 2, health = "50%" } }
swordsman.weapons = [{ damage = 60 }]
archer.extends = "post"
archer.weapons = [{ damage = 60, range = 20, interval = 9, projectile = { speed = 5, homing = true } }]
slinger.weapons = [{ damage = 60, range = 20, interval = 9, projectile.speed = 5 }]

[effects]
mend.effects = [{ heal.amount = 10 }]
steady_mend.effects = [{ heal = { amount = 10, can_crit = false } }]
raise.effects = [{ revive = "30%" }]
kill_or_cure.effects = [{ heal.amount = 500 }, { damage.amount = 100 }, { heal.amount = 500 }, { revive = 50 }]
"#;

#[test]
fn heals_crit_by_the_healers_chance_and_report_what_was_gained() {
    let (mut arena, patient) = Arena::solo(RULES, "post");
    let healer = arena.red("post");
    arena.boost(healer, "crit_chance", 1.0);
    arena.change(patient, "health", -65.0);
    arena.cast("mend", patient, Some(healer));
    arena.cast("steady_mend", patient, Some(healer));
    arena.heal(&[patient], 10.0, None).unwrap();
    arena.heal(&[patient], 50.0, Some(healer)).unwrap();
    let heals: Vec<_> = arena.record(0.0, Events::heals).iter().map(|heal| (heal.amount, heal.crit)).collect();
    assert_eq!(heals, [(20.0, true), (10.0, false), (10.0, false), (25.0, true)]);
}

#[test]
fn any_health_above_zero_lives() {
    let (mut arena, post) = Arena::solo(RULES, "post");
    arena.change(post, "health", -99.9999);
    arena.run(1.0);
    assert!(arena.get(post).is_alive());
}

#[test]
fn health_that_reaches_zero_is_final_whatever_heals_in_that_tick() {
    let (mut arena, post) = Arena::solo(RULES, "post");
    arena.cast("kill_or_cure", post, None);
    assert_eq!((arena.record(1.0, Events::deaths).len(), arena.get(post).health()), (1, 0.0));
}

#[test]
fn a_life_ends_in_one_death_with_one_killer() {
    let mut arena = Arena::new(RULES);
    let (swordsmen, post) = ([(); 4].map(|()| arena.attacker("swordsman")), arena.blue("post"));
    for _life in 0..2 {
        let deaths = arena.record(0.0, Events::deaths);
        let [death] = deaths[..] else { panic!("{deaths:?}") };
        // Hits land in the order of their attackers' ids, and the second is the fatal one.
        assert_eq!((death.unit.id, death.killer.unwrap().id), (post, swordsmen[1]));
        assert_eq!(arena.record(3.0, Events::deaths), []);
        arena.revive(&[post], 100.0).unwrap();
        // A fresh order has them all look, and so swing, on the same tick again.
        arena.order(&swordsmen, Order::Hunt).unwrap();
    }
}

#[test]
fn the_dead_take_no_damage_healing_or_regeneration_until_revived() {
    let (mut arena, troll) = Arena::solo(RULES, "troll");
    arena.kill(troll);
    arena.step();
    arena.heal(&[troll], 50.0, None).unwrap();
    arena.change(troll, "health", 50.0);
    arena.damage(&[troll], Damage::new(5.0)).unwrap();
    assert_eq!((arena.record(60.0, Events::hits).len(), arena.get(troll).health()), (0, 0.0));
    arena.cast("raise", troll, None);
    assert_eq!((arena.get(troll).is_alive(), arena.get(troll).health()), (true, 30.0));
    assert_eq!(arena.record(1.0, Events::presence)[0].change, PresenceChange::Revived);
    assert_eq!(arena.get(troll).health().round(), 40.0);
}

#[test]
fn a_revival_gives_from_one_to_the_maximum_out_of_combat_and_only_to_the_dead() {
    let (mut arena, post) = Arena::solo(RULES, "post");
    for (asked, expected) in [(0.0, 1.0), (40.0, 40.0), (500.0, 100.0)] {
        assert_eq!(arena.revive(&[post], asked), Err(Error::NotDead(post)));
        arena.kill(post);
        arena.revive(&[post], asked).unwrap();
        assert_eq!((arena.get(post).health(), arena.get(post).in_combat()), (expected, false));
    }
}

#[test]
fn a_corpse_stays_until_its_time_ends_or_it_respawns() {
    let mut arena = Arena::new(RULES);
    let units = ["post", "ghoul", "phoenix"].map(|kind| arena.red(kind));
    units.iter().for_each(|&unit| arena.kill(unit));
    for (seconds, expected) in [(1.9, [Some(0.0); 3]), (0.1, [Some(0.0), None, Some(50.0)])] {
        arena.run(seconds);
        assert_eq!(units.map(|unit| arena.unit(unit).map(|unit| unit.health())), expected);
    }
}

#[test]
fn shots_and_pulses_keep_their_numbers_and_credit_after_their_owner_is_gone() {
    for (shoots, despawned) in [(true, false), (true, true), (false, false), (false, true)] {
        let mut arena = Arena::new(RULES);
        let (owner, post) =
            (arena.attacker(if shoots { "archer" } else { "post" }), arena.add("post", "blue", 9.0, 0.0));
        arena.boost(owner, "physical_power", 40.0);
        arena.boost(owner, "spell_power", 70.0);
        if !shoots {
            arena.give_by(post, "bleed", owner);
        }
        arena.run(0.5);
        if despawned {
            arena.despawn(owner).unwrap()
        } else {
            arena.kill(owner)
        }
        arena.step();
        assert_eq!(arena.next_swing(), 100.0);
        assert_eq!(arena.events().deaths()[0].killer.unwrap().id, owner);
    }
}

#[test]
fn a_homing_shot_follows_and_an_unguided_one_hits_what_is_there() {
    for (kind, expected) in [("archer", [60.0, 0.0]), ("slinger", [0.0, 60.0])] {
        let mut arena = Arena::new(RULES);
        arena.attacker(kind);
        let target = arena.add("post", "blue", 9.0, 0.0);
        arena.run(0.5);
        arena.teleport(&[(target, vec2(9.0, 5.0))]).unwrap();
        let bystander = arena.add("post", "blue", 9.0, 0.0);
        arena.run(4.0);
        arena.assert_losses(&[target, bystander], &expected);
    }
}

#[test]
fn a_homing_shot_whose_target_is_gone_flies_on_to_its_last_position() {
    let mut arena = Arena::new(RULES);
    arena.attacker("archer");
    let target = arena.add("post", "blue", 9.0, 0.0);
    arena.run(0.5);
    arena.despawn(target).unwrap();
    let ends: Vec<_> = arena
        .record(4.0, Events::shots)
        .iter()
        .map(|shot| (shot.change == maniple::events::ShotChange::Landed, shot.position))
        .collect();
    assert_eq!(ends, [(true, vec2(9.0, 0.0))]);
}
