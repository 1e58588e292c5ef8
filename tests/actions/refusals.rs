//! Each reason for refusing a cast. None of them may change the battle.

use crate::common::Arena;
use crate::stage::{HURT, duel, point};
use maniple::def::Targeting;
use maniple::{CastRefusal, CastStart, Error, PoolId, Target, UnitId, vec2};

fn ready(keys: &str) -> (Arena, UnitId, UnitId) {
    duel(&format!("range = 9\n{HURT}\n{keys}"))
}

#[track_caller]
fn assert_refused(arena: &mut Arena, caster: UnitId, target: Target, refusal: CastRefusal) {
    arena.step();
    let checksum = arena.checksum();
    assert_eq!(arena.try_cast(caster, "spell", target), Err(refusal));
    assert_eq!(arena.checksum(), checksum);
    assert_eq!(arena.cast_changes(0.0), []);
}

#[test]
fn an_ability_that_was_never_granted() {
    let (mut arena, mage, foe) = ready("");
    assert_refused(&mut arena, foe, Target::Unit(mage), CastRefusal::NotGranted);
}

#[test]
fn a_caster_that_is_dead_or_off_the_field() {
    for leave in [Arena::kill, |arena: &mut Arena, mage| arena.withdraw(&[mage]).unwrap()] {
        let (mut arena, mage, foe) = ready("");
        leave(&mut arena, mage);
        assert_refused(&mut arena, mage, Target::Unit(foe), CastRefusal::Absent);
    }
}

#[test]
fn a_caster_under_crowd_control() {
    for control in ["stun", "silence", "fear", "sleep", "polymorph", "knockback", "knockup"] {
        let (mut arena, mage, foe) = ready(&format!("[buffs.hex]\ncontrol = '{control}'"));
        arena.give(mage, "hex");
        assert_refused(&mut arena, mage, Target::Unit(foe), CastRefusal::Prevented);
    }
}

#[test]
fn roots_and_disarms_do_not_stop_casts() {
    for control in ["root", "disarm", "slow"] {
        let (mut arena, mage, foe) = ready(&format!("[buffs.hex]\ncontrol = '{control}'"));
        arena.give(mage, "hex");
        arena.spell(mage, Target::Unit(foe));
    }
}

#[test]
fn a_second_cast_for_the_queue() {
    let (mut arena, mage, foe) = ready("cast_time = 2");
    arena.spell(mage, Target::Unit(foe));
    assert_eq!(arena.try_cast(mage, "jab", Target::Unit(foe)), Ok(CastStart::Queued));
    assert_refused(&mut arena, mage, Target::Unit(foe), CastRefusal::Busy);
}

#[test]
fn a_cooldown_or_a_want_of_charges_says_how_long_it_lasts() {
    for (keys, refusal) in [
        ("cooldown = 5", CastRefusal::OnCooldown(3.0)),
        ("charges = 1\ncharge_time = 6", CastRefusal::NoCharges(4.0)),
        ("cooldown = 9\ncharges = 1\ncharge_time = 6", CastRefusal::OnCooldown(7.0)),
    ] {
        let (mut arena, mage, foe) = ready(keys);
        arena.spell(mage, Target::Unit(foe));
        // The check steps once more, which makes two seconds.
        (0..59).for_each(|_| arena.step());
        assert_refused(&mut arena, mage, Target::Unit(foe), refusal);
    }
}

#[test]
fn a_cost_that_cannot_be_paid_names_its_pool() {
    for (cost, pool) in [
        ("mana = 101", PoolId::MANA),
        ("health = 10, mana = 101", PoolId::MANA),
        ("mana = 10, rage = 1", PoolId::RAGE),
        ("health = '100%'", PoolId::HEALTH),
    ] {
        let (mut arena, mage, foe) = ready(&format!("cost = {{ {cost} }}"));
        assert_refused(&mut arena, mage, Target::Unit(foe), CastRefusal::CannotAfford(pool));
    }
}

#[test]
fn the_last_of_the_mana_can_be_spent() {
    let (mut arena, mage, foe) = ready("cost.mana = 100");
    arena.spell(mage, Target::Unit(foe));
    assert_eq!(arena.mana(mage), 0.0);
}

#[test]
fn the_wrong_sort_of_target_names_the_right_one() {
    for (mode, wanted, target) in [
        ("self", Targeting::Caster, point(1.0, 0.0)),
        ("unit", Targeting::Unit, Target::Direction(vec2(1.0, 0.0))),
        ("point", Targeting::Point, Target::Caster),
        ("direction", Targeting::Direction, point(1.0, 0.0)),
    ] {
        let (mut arena, mage, _) = ready(&format!("target = '{mode}'"));
        assert_refused(&mut arena, mage, target, CastRefusal::WrongTargeting(wanted));
    }
}

#[test]
fn a_unit_that_the_ability_is_not_for() {
    for (keys, kind, faction) in [
        ("", "post", "red"),
        ("affects = 'allies'", "post", "blue"),
        ("targets.layers = ['ground']", "bird", "blue"),
        ("targets.tags = ['undead']", "post", "blue"),
        ("targets.without_tags = ['undead']", "ghoul", "blue"),
        ("corpses = true", "post", "blue"),
    ] {
        let (mut arena, mage, _) = ready(keys);
        let unit = arena.add(kind, faction, 0.0, 3.0);
        assert_refused(&mut arena, mage, Target::Unit(unit), CastRefusal::InvalidTarget);
    }
}

#[test]
fn the_caster_itself_when_the_ability_is_for_others() {
    let (mut arena, mage, _) = ready("affects = 'other_allies'");
    assert_refused(&mut arena, mage, Target::Caster, CastRefusal::InvalidTarget);
}

#[test]
fn a_target_that_is_dead_gone_withdrawn_or_hidden() {
    let vanishings: [fn(&mut Arena, UnitId); 4] = [
        Arena::kill,
        |arena, foe| arena.despawn(foe).unwrap(),
        |arena, foe| arena.withdraw(&[foe]).unwrap(),
        |arena, foe| arena.give(foe, "hidden"),
    ];
    for vanish in vanishings {
        let (mut arena, mage, foe) = ready("");
        vanish(&mut arena, foe);
        assert_refused(&mut arena, mage, Target::Unit(foe), CastRefusal::InvalidTarget);
    }
}

#[test]
fn range_runs_from_the_casters_edge_to_an_edge_or_a_point() {
    let (mut arena, mage, _) = ready("");
    let [within, beyond] = arena.posts([10.0, -10.2]);
    assert_refused(&mut arena, mage, Target::Unit(beyond), CastRefusal::OutOfRange);
    arena.spell(mage, Target::Unit(within));

    let (mut arena, mage, _) = ready("target = 'point'");
    assert_refused(&mut arena, mage, point(9.7, 0.0), CastRefusal::OutOfRange);
    arena.spell(mage, point(9.5, 0.0));
}

#[test]
fn one_bad_cast_in_a_batch_stops_them_all() {
    let (mut arena, mage, foe) = ready("");
    let (spell, gone) = (arena.rules().ability("spell").unwrap(), arena.add("mage", "red", 0.0, 3.0));
    arena.despawn(gone).unwrap();
    let checksum = arena.checksum();
    let mut after_a_good_one =
        |caster, target| arena.cast_all(&[(mage, spell, Target::Unit(foe)), (caster, spell, target)]);
    assert_eq!(after_a_good_one(gone, Target::Unit(foe)), Err(Error::StaleUnit(gone)));
    for target in [point(f32::NAN, 0.0), point(1e30, 0.0), Target::Direction(vec2(0.0, 0.0))] {
        assert!(matches!(after_a_good_one(mage, target), Err(Error::Geometry(_))), "{target:?}");
    }
    assert_eq!(arena.checksum(), checksum);
}
