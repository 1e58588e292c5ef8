//! Targeting modes, costs, cast times, channels, the queue, and granting abilities.

use crate::common::assert_near;
use crate::stage::{HURT, duel, duel_with, point};
use maniple::events::CastChange::{Dropped, Finished, Released, Started};
use maniple::{CastRefusal, CastStart, DamageSource, Events, Target, vec2};

#[test]
fn a_cast_on_self_reaches_the_caster() {
    let (mut arena, mage, foe) = duel("target = 'self'\neffects = [{ apply_buff = 'hidden' }]");
    arena.spell(mage, Target::Caster);
    assert_eq!([mage, foe].map(|unit| arena.has(unit, "hidden")), [true, false]);
}

#[test]
fn an_instant_cast_on_a_unit_takes_effect_at_once_and_is_credited() {
    let (mut arena, mage, foe) = duel(&format!("range = 4\n{HURT}"));
    arena.spell(mage, Target::Unit(foe));
    assert_eq!((arena.lost(foe), arena.get(mage).cast()), (10.0, None));
    assert_eq!(arena.cast_changes(0.0), [Started, Released, Finished]);
    let hit = arena.events().hits()[0];
    assert_eq!((hit.attacker.unwrap().id, hit.source), (mage, DamageSource::Ability));
    assert_eq!(hit.ability, arena.rules().ability("spell").ok());
}

#[test]
fn a_cast_at_a_point_centres_its_area_there() {
    let (mut arena, mage, foe) =
        duel(&format!("target = 'point'\nrange = 10\neffects = [{{ area = {{ radius = 2, {HURT} }} }}]"));
    let [centre, halfway] = arena.posts([8.0, 9.5]);
    arena.spell(mage, point(8.0, 0.0));
    assert_eq!(arena.losses([foe, centre, halfway]), [0.0, 10.0, 5.0]);
}

#[test]
fn a_cast_in_a_direction_ignores_the_length_of_that() {
    for length in [0.01, 1.0, 500.0] {
        let (mut arena, mage, foe) = duel(&format!(
            "target = 'direction'
            range = 3
            effects = [{{ area = {{ length = 8, width = 1, {HURT} }} }}, {{ custom = 'ping' }}]"
        ));
        let [inside, beyond] = [7.0, 9.0].map(|y| arena.add("post", "blue", 0.0, y));
        arena.spell(mage, Target::Direction(vec2(0.0, length)));
        assert_eq!(arena.losses([inside, beyond, foe]), [10.0, 0.0, 0.0]);
        assert!(arena.record(0.0, Events::custom_effects)[0].position.abs_diff_eq(vec2(0.0, 3.0), 1e-5));
    }
}

#[test]
fn costs_are_paid_from_every_pool_at_the_start() {
    let (mut arena, mage, foe) =
        duel(&format!("range = 9\ncast_time = 1\ncost = {{ mana = 30, health = '10%' }}\n{HURT}"));
    arena.spell(mage, Target::Unit(foe));
    assert_eq!((arena.mana(mage), arena.losses([mage, foe])), (70.0, [100.0, 0.0]));
    arena.run(2.0);
    assert_eq!((arena.mana(mage), arena.losses([mage, foe])), (70.0, [100.0, 10.0]));
}

#[test]
fn a_cast_takes_effect_after_its_cast_time_at_any_tick_rate() {
    for rate in [10, 30, 60] {
        let (mut arena, mage, foe) = duel(&format!("range = 9\ncast_time = 1.5\n{HURT}\n[tuning]\ntick_rate = {rate}"));
        arena.spell(mage, Target::Unit(foe));
        assert_eq!(arena.hit_ticks(3.0), [rate * 3 / 2]);
    }
}

#[test]
fn a_channel_repeats_its_effects_after_the_cast_time() {
    let (mut arena, mage, foe) =
        duel(&format!("range = 9\ncast_time = 1\nchannel = {{ duration = 2, every = 0.5 }}\n{HURT}"));
    arena.spell(mage, Target::Unit(foe));
    assert_eq!(arena.hit_ticks(5.0), [45, 60, 75, 90]);
    assert_eq!((arena.get(mage).cast(), arena.tally().casts), (None, 1));
}

#[test]
fn a_channels_pulses_do_not_depend_on_the_tick_rate() {
    for rate in [7, 30, 144] {
        let (mut arena, mage, foe) = duel(&format!(
            "range = 9\nchannel = {{ duration = 1.2, every = 0.12 }}\n{HURT}\n[tuning]\ntick_rate = {rate}"
        ));
        arena.spell(mage, Target::Unit(foe));
        assert_eq!(arena.hit_ticks(3.0).len(), 10, "at {rate}");
    }
}

#[test]
fn a_cast_bar_shows_the_cast_time_and_then_the_channel() {
    let (mut arena, mage, foe) = duel(&format!("range = 9\ncast_time = 2\nchannel.duration = 4\n{HURT}"));
    arena.spell(mage, Target::Unit(foe));
    for (seconds, channelling, remaining, fraction) in [(0.5, false, 1.5, 0.75), (3.5, true, 2.0, 0.5)] {
        arena.run(seconds);
        let cast = arena.get(mage).cast().unwrap();
        assert_eq!((cast.channelling, cast.target), (channelling, Target::Unit(foe)));
        assert_near(cast.time.remaining, remaining, 1e-5);
        assert_near(cast.time.fraction, fraction, 1e-5);
    }
}

#[test]
fn a_caster_swings_no_weapon_until_it_is_done() {
    let (mut arena, mage, _) = duel_with(
        "aggro_range = 9\nweapons = [{ damage = 1, range = 9 }]",
        "target = 'self'\ncast_time = 2\neffects = [{ custom = 'ping' }]",
    );
    arena.spell(mage, Target::Caster);
    let ticks = arena.hit_ticks(2.5);
    assert!(matches!(ticks[..], [60..=61]), "{ticks:?}");
}

#[test]
fn a_queued_cast_starts_when_the_present_one_ends() {
    let (mut arena, mage, foe) = duel(&format!("range = 9\ncast_time = 2\ncost.mana = 10\n{HURT}"));
    arena.spell(mage, Target::Unit(foe));
    assert_eq!(arena.try_cast(mage, "spell", Target::Unit(foe)), Ok(CastStart::Queued));
    assert_eq!(arena.get(mage).queued_cast(), Some((arena.rules().ability("spell").unwrap(), Target::Unit(foe))));
    assert_eq!(arena.mana(mage), 90.0);
    assert_eq!(arena.hit_ticks(5.0), [60, 120]);
    assert_eq!((arena.mana(mage), arena.get(mage).queued_cast()), (80.0, None));
}

#[test]
fn a_queued_cast_is_checked_again_when_its_turn_comes() {
    let (mut arena, mage, foe) = duel(&format!("range = 9\n{HURT}"));
    arena.spell(mage, Target::Unit(foe));
    assert_eq!(arena.try_cast(mage, "jab", Target::Unit(foe)), Ok(CastStart::Queued));
    arena.put(foe, 50.0, 0.0);
    assert_eq!(arena.cast_changes(2.0), [Started, Released, Finished, Dropped]);
    assert_eq!(arena.lost(foe), 10.0);
}

#[test]
fn casts_in_one_tick_roll_apart() {
    let (mut arena, mage, foe) = duel("range = 9\nglobal_cooldown = false\neffects = [{ damage.amount = [1, 20] }]");
    (0..30).for_each(|_| arena.spell(mage, Target::Unit(foe)));
    let rolls: std::collections::BTreeSet<_> =
        arena.record(0.0, Events::hits).iter().map(|hit| hit.applied as u32).collect();
    assert!(rolls.len() >= 10, "{rolls:?}");
}

#[test]
fn casts_made_together_all_land_even_on_each_other() {
    let (mut arena, red, _) = duel("range = 9\neffects = [{ damage.amount = 1000 }]");
    let (blue, spell) = (arena.add("mage", "blue", 3.0, 0.0), arena.rules().ability("spell").unwrap());
    let outcomes = arena.cast_all(&[(red, spell, Target::Unit(blue)), (blue, spell, Target::Unit(red))]).unwrap();
    assert_eq!(outcomes, [Ok(CastStart::Started); 2]);
    assert_eq!([red, blue].map(|unit| arena.get(unit).is_alive()), [false; 2]);
}

#[test]
fn the_host_grants_and_revokes_abilities() {
    let (mut arena, mage, foe) = duel(HURT);
    arena.grant(mage, "jab", false);
    arena.grant(foe, "jab", true);
    assert_eq!(arena.try_cast(mage, "jab", Target::Unit(foe)), Err(CastRefusal::NotGranted));
    assert_eq!(arena.try_cast(foe, "jab", Target::Unit(mage)), Ok(CastStart::Started));
    assert_eq!(arena.get(mage).abilities(), [arena.rules().ability("spell").unwrap()]);
}

#[test]
fn buffs_and_items_grant_abilities_while_they_last() {
    let (mut arena, _, foe) =
        duel(&format!("{HURT}\n[buffs.gift]\nduration = 1\nabilities = ['jab']\n[items.wand]\nabilities = ['spell']"));
    let wand = arena.rules().item("wand").unwrap();
    arena.give(foe, "gift");
    arena.equip(&[foe], wand).unwrap();
    assert_eq!(arena.get(foe).abilities().len(), 2);
    arena.run(1.0);
    assert_eq!(arena.get(foe).abilities(), [arena.rules().ability("spell").unwrap()]);
    arena.unequip(&[foe], wand).unwrap();
    assert_eq!(arena.get(foe).abilities(), []);
}

const FRAGILE: &str = "[buffs.focus]\npermanent = true\nremove_on = ['cast']";

#[test]
fn a_cast_breaks_a_buff_that_is_removed_on_casts_but_a_refusal_does_not() {
    let (mut arena, mage, foe) = duel(&format!("range = 1\n{HURT}\n{FRAGILE}"));
    arena.give(mage, "focus");
    assert_eq!(arena.try_cast(mage, "spell", Target::Unit(foe)), Err(CastRefusal::OutOfRange));
    assert!(arena.has(mage, "focus"));
    arena.try_cast(mage, "jab", Target::Unit(foe)).unwrap();
    assert!(!arena.has(mage, "focus"));
}

#[test]
fn a_cast_does_not_break_the_buff_that_it_applies() {
    let (mut arena, mage, _) = duel(&format!("target = 'self'\neffects = [{{ apply_buff = 'focus' }}]\n{FRAGILE}"));
    arena.spell(mage, Target::Caster);
    arena.run(1.0);
    assert!(arena.has(mage, "focus"));
}
