//! Interruption, refunds and pushback.

use crate::common::Arena;
use crate::stage::{HURT, duel};
use maniple::events::CastChange::{Dropped, Interrupted, Released, Started};
use maniple::{CastStart, Order, Target, UnitId, vec2};

/// One second into a cast that cost 30 mana.
fn casting(keys: &str) -> (Arena, UnitId, UnitId) {
    let (mut arena, mage, foe) = duel(&format!("range = 9\ncost.mana = 30\ncooldown = 20\n{HURT}\n{keys}"));
    arena.spell(mage, Target::Unit(foe));
    arena.run(1.0);
    (arena, mage, foe)
}

type Mishap = fn(&mut Arena, UnitId, UnitId);

#[test]
fn an_interrupted_cast_is_refunded_and_starts_no_cooldown() {
    let mishaps: [(&str, Mishap); 9] = [
        ("host", |arena, mage, _| arena.interrupt(&[mage]).unwrap()),
        ("order", |arena, mage, _| arena.order(&[mage], Order::Move(vec2(0.0, 1.0))).unwrap()),
        ("stun", |arena, mage, _| arena.give(mage, "stun")),
        ("silence", |arena, mage, _| arena.give(mage, "silence")),
        ("damage", |arena, mage, _| arena.hurt(mage, 1.0)),
        ("withdrawal", |arena, mage, _| arena.withdraw(&[mage]).unwrap()),
        ("target dead", |arena, _, foe| arena.kill(foe)),
        ("target despawned", |arena, _, foe| arena.despawn(foe).unwrap()),
        ("target hidden", |arena, _, foe| arena.give(foe, "hidden")),
    ];
    for (name, mishap) in mishaps {
        let (mut arena, mage, foe) = casting("cast_time = 2\non_damage = 'interrupt'");
        mishap(&mut arena, mage, foe);
        assert_eq!(arena.cast_changes(2.0), [Interrupted], "{name}");
        assert_eq!((arena.mana(mage), arena.status(mage, "spell").cooldown.remaining), (100.0, 0.0), "{name}");
    }
}

#[test]
fn revoking_an_ability_interrupts_its_cast() {
    let (mut arena, mage, foe) = casting("cast_time = 2");
    arena.grant(mage, "spell", false);
    assert_eq!((arena.cast_changes(2.0), arena.lost(foe)), (vec![Interrupted], 0.0));
}

#[test]
fn an_interrupted_channel_keeps_its_cost_and_its_cooldown() {
    let (mut arena, mage, foe) = casting("channel.duration = 4\non_damage = 'interrupt'");
    arena.hurt(mage, 1.0);
    assert_eq!(arena.cast_changes(4.0), [Interrupted]);
    assert_eq!((arena.mana(mage), arena.lost(foe)), (70.0, 10.0));
    assert_eq!(arena.status(mage, "spell").cooldown.remaining, 15.0);
}

#[test]
fn a_channel_ends_when_its_target_dies() {
    let (mut arena, mage, _) = duel(&format!("range = 9\nchannel.duration = 9\n{HURT}"));
    let mouse = arena.add("mouse", "blue", 3.0, 0.0);
    arena.spell(mage, Target::Unit(mouse));
    assert_eq!(arena.cast_changes(4.0), [Started, Released, Interrupted]);
}

#[test]
fn an_interruption_by_the_host_drops_the_queued_cast_too() {
    let (mut arena, mage, foe) = casting("cast_time = 2");
    assert_eq!(arena.try_cast(mage, "jab", Target::Unit(foe)), Ok(CastStart::Queued));
    arena.interrupt(&[mage]).unwrap();
    assert_eq!((arena.cast_changes(3.0), arena.lost(foe)), (vec![Interrupted, Dropped], 0.0));
}

#[test]
fn a_queued_cast_follows_one_that_damage_interrupted() {
    let (mut arena, mage, foe) = casting("cast_time = 9\non_damage = 'interrupt'");
    assert_eq!(arena.try_cast(mage, "jab", Target::Unit(foe)), Ok(CastStart::Queued));
    arena.hurt(mage, 1.0);
    arena.run(0.1);
    assert_eq!(arena.lost(foe), 1.0);
}

#[test]
fn a_refund_of_health_does_not_undo_the_casters_death() {
    for on_damage in ["ignore", "interrupt"] {
        let (mut arena, mage, _) = casting(&format!("cast_time = 2\ncost.health = 100\non_damage = '{on_damage}'"));
        arena.kill(mage);
        arena.run(2.0);
        assert_eq!((arena.get(mage).is_alive(), arena.get(mage).health()), (false, 0.0), "{on_damage}");
        assert_eq!(arena.tally().deaths, 1);
    }
}

#[test]
fn a_refund_is_what_was_paid_even_if_prices_have_changed() {
    let (mut arena, mage, _) =
        casting("cast_time = 2\n[buffs.thrift]\nmodifiers = [{ stat = 'mana_multiplier', multiply = 0.5 }]");
    arena.give(mage, "thrift");
    arena.interrupt(&[mage]).unwrap();
    assert_eq!(arena.mana(mage), 100.0);
}

#[test]
fn damage_delays_a_cast_or_shortens_a_channel_by_data() {
    for (keys, hits, expected) in [
        ("cast_time = 2", 1, &[60][..]),
        ("cast_time = 2\non_damage = 'pushback'", 1, &[75]),
        ("cast_time = 2\non_damage = 'pushback'\npushback = 0.2", 2, &[72]),
        // At worst the cast starts over.
        ("cast_time = 2\non_damage = 'pushback'", 9, &[90]),
        ("channel.duration = 4", 1, &[60, 90, 120]),
        ("channel.duration = 4\non_damage = 'pushback'\npushback = 1", 1, &[60, 90]),
        ("channel.duration = 4\non_damage = 'pushback'", 9, &[]),
    ] {
        let (mut arena, mage, _) = casting(keys);
        (0..hits).for_each(|_| arena.hurt(mage, 1.0));
        arena.step();
        assert_eq!(arena.hit_ticks(5.0), expected, "{keys}");
        assert_eq!(arena.get(mage).cast(), None);
    }
}

#[test]
fn a_unit_moves_again_after_a_channel_that_was_pushed_back_to_nothing() {
    let (mut arena, mage, foe) = duel(&format!("range = 9\n{HURT}\nchannel.duration = 1\non_damage = 'pushback'"));
    let goal = arena.get(mage).position() + vec2(0.0, 3.0);
    arena.order(&[mage], Order::Move(goal)).unwrap();
    arena.spell(mage, Target::Unit(foe));
    (0..2).for_each(|_| arena.hurt(mage, 1.0));
    arena.run(5.0);
    assert!(arena.get(mage).position().distance(goal) < 1.0);
}
