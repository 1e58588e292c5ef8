//! Threat tables, the call for help, and taunts.

use crate::stage::{Arena, assert_near, stage};
use maniple::{Events, PoolId, Relation, UnitId};

const RULES: &str = r#"
factions.green.allies = ["blue"]

[units]
boss = { extends = "turret", pools.health.max = 100000, threat.help_radius = 5 }
wolf = { extends = "brawler", threat = {} }
loud = { extends = "post", stats.threat_multiplier = 3 }
armored = { extends = "boss", stats.armor = 100 }

[buffs]
cloak.traits = [{ stealth = true }]

[effects]
taunt.effects = [{ taunt = 2 }]
insult.effects = [{ add_threat = 40 }]
fade.effects = [{ shed_threat = "75%" }]
"#;

/// A blue boss, and two red posts: the nearer and the further.
fn lair(tuning: &str) -> (Arena, UnitId, [UnitId; 2]) {
    let mut arena = stage(&format!("tuning.threat = {{ {tuning} }}\n{RULES}"));
    let (boss, rivals) = (arena.blue("boss", 0.0, 0.0), [3.0, 10.0].map(|x| arena.red("post", x, 0.0)));
    (arena, boss, rivals)
}

#[test]
fn threat_is_applied_damage_times_the_attackers_multiplier() {
    let mut arena = stage(RULES);
    let boss = arena.blue("armored", 0.0, 0.0);
    let (plain, loud) = (arena.red("post", 3.0, 0.0), arena.red("loud", 6.0, 0.0));
    [plain, plain, loud].into_iter().for_each(|attacker| arena.strike(boss, 100.0, attacker));
    assert_eq!(arena.get(boss).threat(), [(loud, 150.0), (plain, 100.0)]);
}

#[test]
fn a_unit_without_a_table_keeps_no_threat() {
    let (mut arena, boss, [post, _]) = lair("");
    arena.strike(post, 10.0, boss);
    arena.add_threat(&[post], boss, 10.0).unwrap();
    assert_eq!(arena.get(post).threat(), []);
}

#[test]
fn a_rival_takes_over_only_when_well_ahead() {
    let (mut arena, boss, [near, far]) = lair("decay = 0");
    assert_eq!(arena.next_target(boss), Some(near));
    for (rival, amount, target) in [(far, 100.0, far), (near, 109.0, far), (near, 2.0, near), (near, -100.0, far)] {
        arena.add_threat(&[boss], rival, amount).unwrap();
        assert_eq!(arena.next_target(boss), Some(target), "after {amount}");
    }
}

#[test]
fn half_of_what_a_heal_restores_angers_the_enemies_nearby_that_are_in_a_fight() {
    let (mut arena, boss, [wounded, healer]) = lair("");
    let (distant, calm) = (arena.blue("boss", 30.0, 0.0), arena.blue("boss", 0.0, -5.0));
    let friend = arena.red("boss", 0.0, 5.0);
    arena.add_threat(&[boss, distant, friend], wounded, 1.0).unwrap();
    arena.drain(&[wounded], PoolId::HEALTH, 60.0).unwrap();
    arena.heal(&[wounded], 1000.0, Some(healer)).unwrap();
    let at_healer = |unit| arena.get(unit).threat().iter().find(|entry| entry.0 == healer).map(|entry| entry.1);
    assert_eq!([boss, distant, calm, friend].map(at_healer), [Some(30.0), None, None, None]);
}

#[test]
fn a_quarter_of_a_hit_angers_faction_mates_within_the_help_radius() {
    let (mut arena, boss, [attacker, _]) = lair("");
    let [near, far] = [-5.9, -6.1].map(|x| arena.blue("boss", x, 0.0));
    let ally = arena.add("boss", "green", 0.0, 2.0);
    arena.strike(boss, 100.0, attacker);
    let tables = [boss, near, far, ally].map(|unit| arena.get(unit).threat());
    assert_eq!(tables, [vec![(attacker, 100.0)], vec![(attacker, 25.0)], vec![], vec![]]);
}

#[test]
fn the_pack_answers_a_call_for_help_even_from_one_killed_outright() {
    for damage in [20.0, 1000.0] {
        let mut arena = stage(RULES);
        let [victim, mate] = [0.0, -4.0].map(|x| arena.blue("wolf", x, 0.0));
        let sniper = arena.red("post", 30.0, 0.0);
        arena.strike(victim, damage, sniper);
        arena.run(2.0);
        assert_eq!(arena.get(mate).target(), Some(sniper), "{damage}");
        assert_near(arena.position(mate).x, 2.0, 0.2);
    }
}

#[test]
fn threat_decays_at_one_pace_at_any_tick_rate() {
    for rate in [10, 30, 60] {
        let mut arena = stage(&format!("tuning.tick_rate = {rate}\n{RULES}"));
        let (boss, post) = (arena.blue("boss", 0.0, 0.0), arena.red("post", 3.0, 0.0));
        arena.strike(boss, 1000.0, post);
        arena.run(10.0);
        // 1000 x 0.95^10, give or take one scan interval.
        assert_near(arena.get(boss).threat()[0].1, 598.7, 10.0);
    }
}

#[test]
fn the_faint_the_dead_and_the_despawned_are_pruned() {
    let (mut arena, boss, [faint, strong]) = lair("decay = '50%', least = 1");
    let [dead, gone] = [12.0, 14.0].map(|x| arena.red("post", x, 0.0));
    [(faint, 2.0), (strong, 50.0), (dead, 100.0), (gone, 100.0)]
        .into_iter()
        .for_each(|(rival, amount)| arena.strike(boss, amount, rival));
    arena.kill(dead);
    arena.despawn(gone).unwrap();
    arena.run(2.0);
    assert_eq!(arena.get(boss).threat().iter().map(|entry| entry.0).collect::<Vec<_>>(), [strong]);
}

#[test]
fn the_next_in_the_table_takes_over_from_one_that_cannot_be_picked() {
    let escapes: [fn(&mut Arena, UnitId); 3] =
        [Arena::kill, |arena, top| arena.give(top, "cloak"), |arena, top| arena.withdraw(&[top]).unwrap()];
    for escape in escapes {
        let (mut arena, boss, [_, second]) = lair("");
        let top = arena.red("post", 15.0, 0.0);
        arena.strike(boss, 100.0, top);
        arena.strike(boss, 10.0, second);
        assert_eq!(arena.next_target(boss), Some(top));
        escape(&mut arena, top);
        arena.step();
        assert_eq!(arena.get(boss).target(), Some(second));
    }
}

#[test]
fn threat_does_not_break_a_peace() {
    let (mut arena, boss, [post, _]) = lair("");
    arena.strike(boss, 100.0, post);
    arena.relate("red", "blue", Relation::Neutral);
    assert_eq!((arena.next_target(boss), arena.lost(post)), (None, 0.0));
}

#[test]
fn death_clears_the_table() {
    let (mut arena, boss, [post, _]) = lair("");
    arena.strike(boss, 1e6, post);
    arena.revive(&[boss], 100.0).unwrap();
    assert_eq!(arena.get(boss).threat(), []);
}

#[test]
fn effects_add_and_shed_threat() {
    let (mut arena, boss, _) = lair("");
    let loud = arena.red("loud", 6.0, 0.0);
    arena.effect("insult", boss, loud);
    assert_eq!(arena.get(boss).threat(), [(loud, 120.0)]);
    arena.effect("fade", boss, loud);
    assert_eq!(arena.get(boss).threat(), [(loud, 30.0)]);
}

#[test]
fn a_taunt_outranks_any_threat_while_it_lasts_and_leaves_the_taunter_on_top() {
    for (later_damage, keeps) in [(0.0, true), (5000.0, false)] {
        let (mut arena, boss, [rogue, tank]) = lair("");
        arena.strike(boss, 1000.0, rogue);
        assert_eq!(arena.next_target(boss), Some(rogue));
        arena.effect("taunt", boss, tank);
        arena.strike(boss, later_damage, rogue);
        assert_eq!(arena.next_target(boss), Some(tank));
        arena.run(2.0);
        assert_eq!(arena.get(boss).target(), Some(if keeps { tank } else { rogue }));
    }
}

const RAID: &str = r#"
[units]
boss = { extends = "brawler", aggro_range = 10, pools.health.max = 100000, threat = {}, weapons = [{ damage = 30 }] }
tank = { extends = "brawler", pools.health.max = 1000, stats.threat_multiplier = 5 }
rogue = { extends = "brawler", weapons = [{ damage = 25, range = 0.5 }] }
healer = { extends = "walker", rotation = [{ ability = "mend", target = "weakest" }] }

[abilities]
mend = { affects = "allies", range = 15, cooldown = 2, effects = [{ heal.amount = 60 }] }
"#;

#[test]
fn a_tank_holds_a_boss_while_a_healer_draws_some_threat() {
    let mut arena = stage(RAID);
    let boss = arena.blue("boss", 0.0, 0.0);
    let [tank, rogue, healer] =
        [("tank", 1.05), ("rogue", -1.2), ("healer", 8.0)].map(|(kind, x)| arena.red(kind, x, 0.0));
    let hits = arena.record(30.0, Events::hits);
    let struck: Vec<_> = hits.iter().map(|hit| hit.unit.id).filter(|&victim| victim != boss).collect();
    assert_eq!(struck, [tank; 30]);
    assert!(arena.lost(tank) <= 90.0, "the healer fell behind");

    // Each second they draw 10 x 5, 25, and half of the 30 that is healed.
    let table = arena.get(boss).threat();
    assert_eq!(table.iter().map(|entry| entry.0).collect::<Vec<_>>(), [tank, rogue, healer]);
    assert_near(table[1].1 / table[0].1, 0.5, 0.01);
    assert_near(table[2].1 / table[0].1, 0.3, 0.04);

    arena.despawn_all(&[tank, rogue]).unwrap();
    assert_eq!(arena.next_target(boss), Some(healer));
}
