//! The stages of a hit.

use crate::support::{Arena, assert_near};
use maniple::def::Channel;
use maniple::events::HitOutcome;
use maniple::{Damage, DamageSource, DamageTypeId, Events, Source, StatId, UnitId};

const RULES: &str = r#"
tags = ["beast", "giant"]
attack_types = ["siege", "keen"]
matrix = { siege.unarmored = 0.5, keen.unarmored = "105%" }
stats.ward = {}
damage_types.void.armor_stat = "ward"

[units]
post.pools = { health.max = 100000, mana = { max = 100, start = 0 } }
beast = { extends = "post", tags = ["beast"] }
giant_beast = { extends = "post", tags = ["beast", "giant"] }
gambler.weapons = [{ damage = [2, 5], hits = 3, interval = 0.1 }]
swordsman.weapons = [{ damage = 10 }]
archer.weapons = [{ damage = 10, range = 5, projectile.speed = 30 }]

[buffs]
bleed = { duration = 20, pulse.effects = [{ damage.amount = 10 }] }
deep_wound.pulse.effects = [{ damage = { amount = 10, can_crit = true } }]
bubble = { duration = 1, traits = [{ invulnerable = true }] }
barrier.absorb.amount = 20

[[effects.mixed.effects]]
damage = { amount = 10, parts = [{ amount = 6, type = "void" }, { amount = 20, type = "fire", against = "beast" }] }

[[effects.slay.effects]]
damage = { amount = 10, bonuses = [{ against = "beast", add = 6 }, { against = "giant", multiply = 3 }] }
"#;

/// An attacker and a victim, each with some stats added.
fn pair(tuning: &str, attack: &[(&str, f32)], defence: &[(&str, f32)]) -> (Arena, UnitId, UnitId) {
    let mut arena = Arena::tuned(tuning, RULES);
    let (attacker, victim) = (arena.red("post"), arena.blue("post"));
    for (unit, stats) in [(attacker, attack), (victim, defence)] {
        stats.iter().for_each(|&(stat, amount)| arena.boost(unit, stat, amount));
    }
    (arena, attacker, victim)
}

fn dealt(tuning: &str, attack: &[(&str, f32)], defence: &[(&str, f32)], damage: Damage) -> f64 {
    let (mut arena, attacker, victim) = pair(tuning, attack, defence);
    arena.dealt(victim, damage.by(attacker))
}

fn with_row(amount: f32, attack_type: &str) -> Damage {
    Damage::new(amount).attack_type(Arena::new(RULES).rules().attack_type(attack_type).unwrap())
}

const FLAT: &str = "armor.model = 'flat'";

#[test]
fn stages_run_as_crit_power_resistance_matrix_armor_absorb() {
    let (attack, defence) = ([("crit_chance", 1.0), ("physical_power", 40.0)], [("resist_all", 0.25), ("armor", 7.0)]);
    let (mut arena, attacker, victim) = pair(FLAT, &attack, &defence);
    arena.give(victim, "barrier");
    let hit = arena.strike(victim, with_row(100.0, "siege").by(attacker));
    assert_eq!((hit.applied, hit.crit), ((100.0 * 2.0 + 40.0) * 0.75 * 0.5 - 7.0 - 20.0, true));
}

#[test]
fn matrix_armor_and_absorb_run_in_any_order() {
    // 100 damage meets a matrix of a half, 8 flat armor and an absorb of 20.
    let cases = [
        ("'matrix', 'armor', 'absorb'", 22.0),
        ("'matrix', 'absorb', 'armor'", 22.0),
        ("'armor', 'matrix', 'absorb'", 26.0),
        ("'absorb', 'matrix', 'armor'", 32.0),
        ("'armor', 'absorb', 'matrix'", 36.0),
        ("'absorb', 'armor', 'matrix'", 36.0),
    ];
    for (order, expected) in cases {
        let (mut arena, _, victim) = pair(&format!("{FLAT}\nstage_order = [{order}]"), &[], &[("armor", 8.0)]);
        arena.give(victim, "barrier");
        assert_eq!(arena.dealt(victim, with_row(100.0, "siege")), expected, "{order}");
    }
}

#[test]
fn each_armor_model_above_and_below_zero() {
    let cases = [
        ("", 25.0, 80.0),
        ("", -25.0, 120.0),
        ("armor.k = 25", 75.0, 25.0),
        (FLAT, 30.0, 70.0),
        (FLAT, -30.0, 130.0),
        ("armor = { model = 'flat', floor = 0 }", -30.0, 100.0),
        ("armor = { model = 'exponential', base = 0.5 }", 2.0, 25.0),
        ("armor = { model = 'exponential', base = 0.5 }", -1.0, 200.0),
        ("armor.negative_base = 0.5", -2.0, 175.0),
    ];
    for (tuning, armor, expected) in cases {
        assert_eq!(dealt(tuning, &[], &[("armor", armor)], Damage::new(100.0)), expected, "{tuning} at {armor}");
    }
}

#[test]
fn each_type_has_its_own_resistance_and_only_physical_meets_armor() {
    let names = ["physical", "fire", "cold", "poison", "lightning", "holy", "shadow", "arcane", "nature", "void"];
    for resisted in names {
        let (mut arena, _, victim) = pair("", &[], &[(&format!("resist_{resisted}"), 0.5), ("armor", 100.0)]);
        for name in names {
            let damage = Damage::new(100.0).of_type(arena.rules().damage_type(name).unwrap());
            let halvings = u32::from(name == resisted) + u32::from(name == "physical");
            assert_eq!(arena.dealt(victim, damage), f64::from(100 >> halvings), "{name} against {resisted}");
        }
    }
}

#[test]
fn resistances_add_up_to_a_cap_and_a_negative_sum_adds_damage() {
    let cases = [("", 0.2, 50.0), ("", 0.6, 25.0), ("caps.resistance = '80%'", 0.6, 20.0), ("", -0.8, 150.0)];
    for (tuning, all, expected) in cases {
        let defence = [("resist_physical", 0.3), ("resist_all", all)];
        assert_eq!(dealt(tuning, &[], &defence, Damage::new(100.0)), expected);
    }
}

#[test]
fn penetration_lowers_only_positive_armor() {
    for (armor, expected) in [(40.0, 70.0), (-40.0, 140.0)] {
        assert_eq!(dealt(FLAT, &[("armor_penetration", 0.25)], &[("armor", armor)], Damage::new(100.0)), expected);
    }
}

#[test]
fn true_damage_skips_evasion_power_resistance_matrix_and_armor() {
    let defence = [("evade_chance", 1.0), ("resist_all", 0.5), ("armor", 100.0)];
    let damage = with_row(100.0, "siege").of_type(DamageTypeId::TRUE);
    assert_eq!(dealt("caps.evade = 1", &[("physical_power", 50.0)], &defence, damage), 100.0);
}

#[test]
fn the_channel_chooses_the_power_stat() {
    for (channel, expected) in [(Channel::Melee, 15.0), (Channel::Ranged, 15.0), (Channel::Magic, 20.0)] {
        let (mut arena, attacker, victim) = pair("", &[("physical_power", 5.0)], &[]);
        arena.set_source(&[attacker], "staff", Source::default().increase(StatId::SPELL_POWER, 1.0)).unwrap();
        assert_eq!(arena.dealt(victim, Damage::new(10.0).channel(channel).by(attacker)), expected);
    }
}

#[test]
fn rounding_is_to_the_nearest_down_or_not_at_all() {
    let cases = [("", [2.0, 3.0, 105.0]), ("rounding = 'down'", [2.0, 2.0, 105.0])];
    for (tuning, expected) in cases {
        let hits = [Damage::new(2.49), with_row(5.0, "siege"), with_row(100.0, "keen")];
        assert_eq!(hits.map(|damage| dealt(tuning, &[], &[], damage)), expected);
    }
    assert_eq!(dealt("rounding = 'none'", &[], &[], with_row(5.0, "siege")), 2.5);
}

#[test]
fn rounding_happens_once() {
    // 9 becomes 4.5 and then 2.25. Rounding at each stage would give 5 and then 3.
    assert_eq!(dealt("", &[], &[("armor", 100.0)], with_row(9.0, "siege")), 2.0);
}

#[test]
fn the_minimum_is_never_more_than_the_unmitigated_amount() {
    let cases = [("", 10.0, 1.0), ("", 0.25, 0.25), ("", 0.0, 0.0), ("minimum_damage = 3", 10.0, 3.0)];
    for (tuning, amount, expected) in cases {
        assert_eq!(dealt(&format!("{FLAT}\n{tuning}"), &[], &[("armor", 50.0)], Damage::new(amount)), expected);
    }
}

#[test]
fn the_crit_multiplier_is_tuned_and_added_to() {
    for (tuning, bonus, expected) in [("", 0.0, 20.0), ("", 0.5, 25.0), ("crit_multiplier = 3", 0.5, 35.0)] {
        let attack = [("crit_chance", 1.0), ("crit_multiplier", bonus)];
        assert_eq!(dealt(tuning, &attack, &[], Damage::new(10.0)), expected);
    }
}

#[test]
fn evasion_and_crits_come_at_their_capped_chances() {
    let cases = [("", 0.3, 0.3, 0.3), ("", 1.0, 0.75, 1.0), ("caps = { evade = 0.5, crit = 0.4 }", 1.0, 0.5, 0.4)];
    for (tuning, chance, evades, crits) in cases {
        let (mut arena, attacker, victim) = pair(tuning, &[("crit_chance", chance)], &[("evade_chance", chance)]);
        arena.damage(&[victim; 8000], Damage::new(1.0).by(attacker)).unwrap();
        let landed: Vec<_> = arena.next_hits().into_iter().filter(|hit| hit.outcome == HitOutcome::Landed).collect();
        assert_near(1.0 - landed.len() as f64 / 8000.0, evades, 0.025);
        assert_near(landed.iter().filter(|hit| hit.crit).count() as f64 / landed.len() as f64, crits, 0.03);
    }
}

#[test]
fn pulses_are_never_evaded_and_crit_only_where_the_buff_says() {
    for (buff, expected) in [("bleed", 50.0), ("deep_wound", 100.0)] {
        let (mut arena, attacker, victim) = pair("caps.evade = 1", &[("crit_chance", 1.0)], &[("evade_chance", 1.0)]);
        arena.give_by(victim, buff, attacker);
        arena.run(5.0);
        assert_eq!(arena.lost(victim), expected);
    }
}

#[test]
fn the_invulnerable_take_not_even_true_damage() {
    let (mut arena, post) = Arena::solo(RULES, "post");
    let damage = Damage::new(10.0).of_type(DamageTypeId::TRUE);
    arena.give(post, "bubble");
    assert_eq!((arena.strike(post, damage).outcome, arena.lost(post)), (HitOutcome::Immune, 0.0));
    arena.run(1.0);
    assert_eq!(arena.dealt(post, damage), 10.0);
}

#[test]
fn a_range_rolls_each_whole_number_for_each_hit_of_a_swing() {
    let mut arena = Arena::tuned("rounding = 'none'", RULES);
    arena.attacker("gambler");
    arena.blue("post");
    assert_eq!(arena.next_hits().len(), 3);
    let mut rolls: Vec<_> = arena.record(5.0, Events::hits).iter().map(|hit| hit.applied).collect();
    rolls.sort_by(f32::total_cmp);
    rolls.dedup();
    assert_eq!(rolls, [2.0, 3.0, 4.0, 5.0]);
}

#[test]
fn attack_speed_stops_at_the_least_interval() {
    for (speed, expected) in [(1.0, 0.5), (99.0, 0.05)] {
        let (mut arena, swordsman) = Arena::solo(RULES, "swordsman");
        arena.boost(swordsman, "attack_speed", speed);
        assert_near(arena.get(swordsman).stats().attack_intervals().next().unwrap(), expected, 1e-5);
    }
}

#[test]
fn typed_parts_meet_their_own_armor_and_the_minimum_applies_to_their_sum() {
    let cases =
        [("post", 4.0, 1.0, 11.0), ("beast", 4.0, 1.0, 31.0), ("post", 50.0, 1.0, 5.0), ("post", 50.0, 50.0, 1.0)];
    for (kind, armor, ward, expected) in cases {
        let mut arena = Arena::tuned(FLAT, RULES);
        let victim = arena.blue(kind);
        arena.boost(victim, "armor", armor);
        arena.boost(victim, "ward", ward);
        arena.cast("mixed", victim, None);
        assert_eq!(arena.lost(victim), expected);
    }
}

#[test]
fn bonuses_against_tags_add_and_multiply_before_mitigation() {
    let mut arena = Arena::tuned(FLAT, RULES);
    let victims = ["post", "beast", "giant_beast"].map(|kind| arena.blue(kind));
    for victim in victims {
        arena.boost(victim, "armor", 4.0);
        arena.cast("slay", victim, None);
    }
    arena.assert_losses(&victims, &[6.0, 12.0, 44.0]);
}

#[test]
fn hits_report_their_source_and_channel() {
    let weapons =
        [("swordsman", DamageSource::Melee, Channel::Melee), ("archer", DamageSource::Ranged, Channel::Ranged)];
    for (kind, source, channel) in weapons {
        let mut arena = Arena::new(RULES);
        let (attacker, victim) = (arena.attacker(kind), arena.blue("post"));
        let hit = arena.next_hits()[0];
        assert_eq!((hit.source, hit.channel, hit.attacker.unwrap().id), (source, channel, attacker));
        arena.cast("slay", victim, Some(attacker));
        let hit = arena.next_hits()[0];
        assert_eq!((hit.source, hit.channel), (DamageSource::Ability, Channel::Magic));
        let hit = arena.strike(victim, Damage::new(1.0));
        assert_eq!((hit.source, hit.attacker), (DamageSource::Environment, None));
    }
}

#[test]
fn leech_and_thorns_use_the_damage_applied_without_overkill() {
    let (mut arena, attacker, victim) = pair("", &[("lifesteal", 0.5), ("mana_steal", 0.25)], &[("thorns", 0.1)]);
    arena.change(attacker, "health", -100.0);
    arena.change(victim, "health", -99_960.0);
    let hit = arena.strike(victim, Damage::new(100.0).by(attacker));
    assert_eq!((hit.applied, hit.overkill), (40.0, 60.0));
    assert_eq!((arena.lost(attacker), arena.value(attacker, "mana")), (100.0 - 20.0 + 4.0, 10.0));
}

#[test]
fn a_reflection_is_not_evaded_critical_reflected_or_leeched() {
    let attack = [("thorns", 1.0), ("evade_chance", 1.0)];
    let (mut arena, attacker, victim) =
        pair("caps.evade = 1", &attack, &[("thorns", 0.5), ("crit_chance", 1.0), ("lifesteal", 1.0)]);
    arena.dealt(victim, Damage::new(40.0).by(attacker));
    let sources: Vec<_> = arena.record(1.0, Events::hits).iter().map(|hit| hit.source).collect();
    assert_eq!(sources, [DamageSource::Ability, DamageSource::Reflection]);
    arena.assert_losses(&[victim, attacker], &[40.0, 20.0]);
}

#[test]
fn thorns_reflect_only_physical_damage_by_default() {
    let (mut arena, attacker, victim) = pair("", &[], &[("thorns", 0.5)]);
    arena.dealt(victim, Damage::new(40.0).of_type(DamageTypeId::FIRE).by(attacker));
    arena.assert_losses(&[victim, attacker], &[40.0, 0.0]);
}

#[test]
fn pulses_cause_no_thorns_and_no_leech() {
    let (mut arena, attacker, victim) = pair("", &[("lifesteal", 1.0), ("mana_steal", 1.0)], &[("thorns", 0.5)]);
    arena.change(attacker, "health", -100.0);
    arena.give_by(victim, "bleed", attacker);
    arena.run(3.0);
    arena.assert_losses(&[victim, attacker], &[30.0, 100.0]);
    assert_eq!(arena.value(attacker, "mana"), 0.0);
}
