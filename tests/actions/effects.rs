//! Effects on pools, buffs, lives and threat; summons; and those that reach the host.

use crate::common::{Arena, assert_near};
use crate::stage::{HURT, duel, point};
use maniple::events::{BuffChange, PresenceChange};
use maniple::{DamageTypeId, Error, Events, Target, UnitId, vec2};

/// The mage's spell can be aimed at anyone. `tables` follow it.
fn able(effects: &str, tables: &str) -> (Arena, UnitId, UnitId) {
    duel(&format!("range = 20\naffects = 'all'\nglobal_cooldown = false\neffects = [{effects}]\n{tables}"))
}

#[test]
fn damage_goes_through_the_pipeline_and_runs_its_on_hit() {
    let (mut arena, mage, foe) = able(
        "{ damage = { amount = 100, type = 'fire', on_hit = [{ apply_buff = 'stun' }] } }",
        "[buffs.wet]\nmodifiers = [{ stat = 'resist_fire', add = '25%' }]",
    );
    arena.give(foe, "wet");
    arena.spell(mage, Target::Unit(foe));
    assert_eq!((arena.lost(foe), arena.has(foe, "stun")), (75.0, true));
    assert_eq!(arena.record(0.0, Events::hits)[0].damage_type, DamageTypeId::FIRE);
}

#[test]
fn a_heal_reports_what_it_really_restored() {
    let (mut arena, mage, foe) = able("{ heal.amount = 40 }", "");
    arena.hurt(foe, 50.0);
    (0..2).for_each(|_| arena.spell(mage, Target::Unit(foe)));
    let heals = arena.record(0.0, Events::heals);
    let heals: Vec<_> = heals.iter().map(|heal| (heal.healer.unwrap().id, heal.amount)).collect();
    assert_eq!(heals, [(mage, 40.0), (mage, 10.0)]);
}

#[test]
fn a_drain_and_a_restore_on_self_move_mana() {
    let (mut arena, mage, foe) = able(
        "{ drain = { pool = 'mana', amount = '60%' } }, { on_self = [{ restore = { pool = 'mana', amount = 15 } }] }",
        "cost.mana = 40",
    );
    for expected in [[75.0, 40.0], [50.0, 0.0]] {
        arena.spell(mage, Target::Unit(foe));
        assert_eq!([mage, foe].map(|unit| arena.mana(unit)), expected);
    }
}

#[test]
fn draining_the_last_health_earns_the_kill() {
    let (mut arena, mage, foe) = able("{ drain = { pool = 'health', amount = '100%' } }", "");
    arena.spell(mage, Target::Unit(foe));
    let deaths = arena.record(0.0, Events::deaths);
    assert_eq!(deaths.iter().map(|death| death.killer.map(|it| it.id)).collect::<Vec<_>>(), [Some(mage)]);
}

#[test]
fn a_buff_is_applied_for_the_effects_duration_and_names_its_applier() {
    let (mut arena, mage, foe) = able("{ apply_buff = { buff = 'stun', duration = 2 } }", "");
    arena.spell(mage, Target::Unit(foe));
    let stun = arena.get(foe).buffs().next().unwrap();
    assert_eq!((stun.remaining, stun.applier), (2.0, Some(mage)));
}

#[test]
fn a_dispel_removes_what_it_matches() {
    let buffs = ["stun", "silence", "boon", "curse"];
    for (dispel, left) in [
        ("", [false, false, false, true]),
        ("harmful = true", [false, false, true, true]),
        ("harmful = false", [true, true, false, true]),
        ("controls = ['stun']", [false, true, true, true]),
        ("buffs = ['curse']", [true, true, true, false]),
        ("count = 1", [true, true, false, true]),
    ] {
        let (mut arena, mage, foe) = able(
            &format!("{{ dispel = {{ {dispel} }} }}"),
            "[buffs.boon]\nduration = 60\n[buffs.curse]\nharmful = true\ndispellable = false",
        );
        buffs.into_iter().for_each(|buff| arena.give(foe, buff));
        arena.spell(mage, Target::Unit(foe));
        assert_eq!(buffs.map(|buff| arena.has(foe, buff)), left, "{dispel}");
    }
}

#[test]
fn a_fire_shield_removes_a_freeze_and_blocks_the_next() {
    let (mut arena, mage, foe) = able(
        "{ apply_buff = 'fire_shield' }",
        "[buffs.freeze]
        control = 'stun'
        [buffs.fire_shield]
        duration = 2
        removes = ['freeze']
        immune_to.buffs = ['freeze']",
    );
    arena.give(foe, "freeze");
    arena.spell(mage, Target::Unit(foe));
    assert!(!arena.has(foe, "freeze") && arena.get(foe).stats().can_attack());
    arena.step();
    arena.give(foe, "freeze");
    assert!(!arena.has(foe, "freeze"));
    assert_eq!(arena.record(2.0, Events::buffs)[0].change, BuffChange::Immune);
    arena.give(foe, "freeze");
    assert!(arena.has(foe, "freeze"));
}

#[test]
fn any_effect_runs_over_an_area() {
    let (mut arena, mage, foe) = able(
        "{ area = { radius = 6, falloff = 'none', affects = 'other_allies', effects = [
            { heal.amount = 30 },
            { drain = { pool = 'mana', amount = 5 } },
            { dispel.buffs = ['stun'] },
            { apply_buff = 'hidden' },
        ] } }",
        "",
    );
    let [near, far] = [-6.4, -7.5].map(|x| arena.add("post", "red", x, 0.0));
    for unit in [near, far, foe] {
        arena.hurt(unit, 100.0);
        arena.give(unit, "stun");
    }
    arena.spell(mage, Target::Caster);
    let state = |unit| (arena.lost(unit), arena.mana(unit), arena.has(unit, "stun"), arena.has(unit, "hidden"));
    assert_eq!(state(near), (70.0, 95.0, false, true));
    assert_eq!([far, foe].map(state), [(100.0, 100.0, true, false); 2]);
    assert_eq!(state(mage), (0.0, 100.0, false, false));
}

#[test]
fn a_chain_heal_jumps_among_allies() {
    let (mut arena, mage, foe) = able(
        "{ chain = { bounce = { count = 5, radius = 3, multiplier = 0.5 }, affects = 'other_allies', effects = [
            { heal.amount = 80 },
        ] } }",
        "",
    );
    let [a, b, c] = [2.0, 4.5, 7.5].map(|y| arena.add("post", "red", 5.0, y));
    [a, b, c, foe].into_iter().for_each(|unit| arena.hurt(unit, 100.0));
    arena.spell(mage, Target::Unit(a));
    assert_eq!(arena.losses([a, b, c, foe]), [20.0, 60.0, 80.0, 100.0]);
}

#[test]
fn a_revival_raises_a_corpse_where_it_lies() {
    let (mut arena, mage, foe) = able("{ revive = '30%' }", "corpses = true");
    arena.kill(foe);
    arena.step();
    arena.spell(mage, Target::Unit(foe));
    let raised = arena.get(foe);
    assert_eq!((raised.is_alive(), raised.position()), (true, vec2(5.0, 0.0)));
    assert_near(raised.health(), 300.0, 1e-3);
    assert_eq!(arena.record(0.0, Events::presence)[0].change, PresenceChange::Revived);
}

#[test]
fn a_mass_revival_reaches_only_the_allied_corpses_in_its_area() {
    let (mut arena, mage, foe) =
        able("{ area = { radius = 6, affects = 'allies', corpses = true, effects = [{ revive = 50 }] } }", "");
    let [near, far] = [-3.0, -9.0].map(|x| arena.add("post", "red", x, 0.0));
    [near, far, foe].into_iter().for_each(|unit| arena.kill(unit));
    arena.spell(mage, Target::Caster);
    assert_eq!([near, far, foe, mage].map(|unit| arena.get(unit).health()), [50.0, 0.0, 0.0, 1000.0]);
}

const WOLF: &str = "[units.wolf]\nextends = 'walker'\naggro_range = 20\nweapons = [{ damage = 7, range = 1 }]";

#[test]
fn summons_fight_for_their_owner_until_their_time_is_up() {
    let (mut arena, mage, foe) = able("{ summon = { unit = 'wolf', count = 3, duration = 4 } }", WOLF);
    arena.spell(mage, Target::Caster);
    let wolves: Vec<_> = arena.units().filter(|unit| unit.owner() == Some(mage)).map(|unit| unit.id()).collect();
    assert_eq!(wolves.len(), 3);
    assert!(wolves.iter().all(|&wolf| arena.get(wolf).faction() == arena.get(mage).faction()));
    let hits = arena.record(3.9, Events::hits);
    assert!(hits.iter().all(|hit| hit.unit.id == foe));
    assert!(wolves.iter().all(|&wolf| hits.iter().any(|hit| hit.attacker.unwrap().id == wolf)));
    assert_eq!(arena.unit_count(), 5);
    arena.run(0.1);
    assert_eq!((arena.unit_count(), arena.tally().deaths), (2, 0));
}

#[test]
fn a_summons_appears_at_the_aim_point_and_outlives_its_owner() {
    let (mut arena, mage, _) = able("{ summon.unit = 'post' }", "target = 'point'");
    arena.spell(mage, point(0.0, 9.0));
    arena.despawn(mage).unwrap();
    arena.run(10.0);
    let summoned = arena.units().filter(|unit| unit.owner() == Some(mage));
    assert_eq!(summoned.map(|unit| unit.position()).collect::<Vec<_>>(), [vec2(0.0, 9.0)]);
}

#[test]
fn a_summons_or_a_blink_needs_a_causer() {
    for effect in ["summon.unit = 'post'", "blink = {}"] {
        let (mut arena, _, _) = duel(&format!("{HURT}\n[effects.trick]\neffects = [{{ {effect} }}]"));
        let trick = arena.rules().effect("trick").unwrap();
        assert_eq!(arena.run_effect(trick, &[point(1.0, 1.0)], None), Err(Error::NeedsCauser));
    }
}

const BOSS: &str = "[units.boss]\nextends = 'post'\naggro_range = 20\nweapons = [{ damage = 1, range = 20 }]";

#[test]
fn a_taunt_forces_the_target_at_once() {
    let (mut arena, mage, _) = able("{ taunt = 2 }", BOSS);
    let (boss, decoy) = (arena.add("boss", "blue", 10.0, 0.0), arena.add("post", "red", 12.0, 0.0));
    arena.step();
    assert_eq!(arena.get(boss).target(), Some(decoy));
    arena.spell(mage, Target::Unit(boss));
    arena.run(1.9);
    assert_eq!((arena.get(boss).target(), arena.losses([mage, decoy])), (Some(mage), [1.0, 1.0]));
}

#[test]
fn threat_is_added_shed_and_topped_by_a_taunt() {
    for (effect, expected) in [("add_threat = 50", 150.0), ("shed_threat = '75%'", 25.0), ("taunt = 1", 220.0)] {
        let (mut arena, mage, _) = able(&format!("{{ {effect} }}"), &format!("{BOSS}\nthreat = {{}}"));
        let (boss, rival) = (arena.add("boss", "blue", 10.0, 0.0), arena.add("post", "red", 12.0, 0.0));
        arena.add_threat(&[boss], mage, 100.0).unwrap();
        arena.add_threat(&[boss], rival, 200.0).unwrap();
        arena.spell(mage, Target::Unit(boss));
        let table = arena.get(boss).threat();
        assert_near(table.iter().find(|entry| entry.0 == mage).unwrap().1, expected, 1e-3);
        assert!(table.contains(&(rival, 200.0)));
    }
}

#[test]
fn a_custom_effect_reaches_the_host_for_each_unit_with_its_strength() {
    let (mut arena, mage, foe) = able("{ area = { radius = 4, effects = [{ custom = 'pong' }] } }", "");
    let [halfway] = arena.posts([7.5]);
    arena.spell(mage, Target::Unit(foe));
    let (events, pong) = (arena.record(0.0, Events::custom_effects), arena.rules().custom_effect("pong").unwrap());
    assert!(events.iter().all(|event| (event.unit.id, event.effect) == (mage, pong)));
    let mut seen: Vec<_> = events.iter().map(|it| (it.target.unwrap().id, it.position.x, it.strength)).collect();
    seen.sort_by_key(|event| event.0);
    assert_eq!(seen, [(foe, 5.0, 1.0), (halfway, 7.5, 0.5)]);
}
