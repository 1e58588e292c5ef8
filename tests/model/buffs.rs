//! Stacking, pulses, removal and auras.

use crate::support::Arena;
use maniple::events::BuffChange::{Added, Refreshed, Removed};
use maniple::events::Removal::{Broken, CarrierGone, Dispelled, Expired, Replaced};
use maniple::{BuffApplication, Damage, Events, UnitId, vec2};

const RULES: &str = r#"
tags = ["beast"]
items.sword.weapons = [{ damage = 5 }]
items.hat = {}

[units]
post.pools.health.max = 1000
beast = { extends = "post", tags = ["beast"] }
fighter = { extends = "post", weapons = [{ damage = 1 }] }
banner = { extends = "post", auras = [{ buff = "rally", radius = 5 }] }
tamer.auras = [{ buff = "rally", radius = 5, affects = "enemies", targets.tags = ["beast"] }]

[buffs]
poison = { duration = 4, pulse.effects = [{ damage = { amount = 3, type = "poison" } }] }
venom = { duration = 4, stacking = "counted", pulse.effects = [{ damage.amount = 3 }] }
mending = { duration = 3, pulse = { every = 0.5, effects = [{ heal.amount = 2 }] } }
rally = { duration = 0.5, modifiers = [{ stat = "armor", add = 3 }] }
curse = { harmful = true, dispellable = false }
frozen = { duration = 9, control = "root" }
fire_shield = { removes = ["frozen"], immune_to.buffs = ["frozen"] }
hush.control = "silence"
oath = { permanent = true, keep_on_death = true }
ambush.remove_on = ["attack"]
focus.remove_on = ["damage"]
oil.remove_on = ["weapon_change"]

[effects]
cleanse.effects = [{ dispel.harmful = true }]
purge.effects = [{ dispel.harmful = false }]
thaw.effects = [{ dispel.controls = ["root"] }]
lift_curse.effects = [{ dispel.buffs = ["curse"] }]
lift_one.effects = [{ dispel.count = 1 }]
brief_poison.effects = [{ apply_buff = { buff = "poison", duration = 2 } }]
"#;

/// A post that was given a 4 s buff of 1 armor three times, a second apart.
fn thrice(options: &str) -> (Arena, UnitId) {
    let buff = format!("[buffs.ward]\nduration = 4\nmodifiers = [{{ stat = 'armor', add = 1 }}]\n{options}");
    let (mut arena, post) = Arena::solo(&format!("{RULES}{buff}"), "post");
    for wait in [0.0, 1.0, 1.0] {
        arena.run(wait);
        arena.give(post, "ward");
    }
    (arena, post)
}

#[test]
fn each_stacking_policy_gives_its_instances_stacks_and_time() {
    type StacksAndSeconds = (u16, f32);
    let cases: [(&str, &[StacksAndSeconds], f32); 10] = [
        ("", &[(1, 4.0)], 1.0),
        ("stacking = 'unique'", &[(1, 2.0)], 1.0),
        ("stacking = 'refresh'", &[(1, 4.0)], 1.0),
        ("stacking = 'replace'", &[(1, 4.0)], 1.0),
        ("stacking = 'independent'", &[(1, 2.0), (1, 3.0), (1, 4.0)], 3.0),
        ("stacking = 'independent'\nmax_stacks = 2", &[(1, 3.0), (1, 4.0)], 2.0),
        ("stacking = 'add_duration'", &[(1, 10.0)], 1.0),
        ("stacking = 'add_duration'\nmax_duration = 6", &[(1, 6.0)], 1.0),
        ("stacking = 'counted'", &[(3, 4.0)], 3.0),
        ("stacking = 'counted'\nmax_stacks = 2", &[(2, 4.0)], 2.0),
    ];
    for (options, expected, armor) in cases {
        let (mut arena, post) = thrice(options);
        let mut held: Vec<_> = arena.get(post).buffs().map(|held| (held.stacks, held.remaining)).collect();
        held.sort_by(|a, b| a.1.total_cmp(&b.1));
        assert_eq!((&held[..], arena.stat(post, "armor")), (expected, armor), "{options}");
        arena.run(f64::from(held[held.len() - 1].1) - 0.1);
        assert!(arena.stat(post, "armor") > 0.0, "{options}");
        arena.run(0.1);
        assert_eq!(arena.stat(post, "armor"), 0.0, "{options}");
    }
}

#[test]
fn each_stacking_policy_reports_what_a_further_application_does() {
    let cases = [
        ("unique", vec![]),
        ("refresh", vec![Refreshed]),
        ("add_duration", vec![Refreshed]),
        ("counted", vec![Refreshed]),
        ("independent", vec![Added]),
        ("replace", vec![Removed(Replaced), Added]),
    ];
    for (stacking, expected) in cases {
        assert_eq!(thrice(&format!("stacking = '{stacking}'")).0.buff_changes(0.0), expected, "{stacking}");
    }
}

#[test]
fn four_seconds_at_one_a_second_is_four_pulses_at_any_tick_rate() {
    for tick_rate in [1, 7, 8, 20, 30, 144] {
        let mut arena = Arena::tuned(&format!("tick_rate = {tick_rate}"), RULES);
        let post = arena.red("post");
        arena.give(post, "poison");
        assert_eq!(arena.buff_changes(6.0), [Added, Removed(Expired)]);
        assert_eq!(arena.lost(post), 12.0, "at {tick_rate}");
    }
}

#[test]
fn a_refresh_keeps_the_phase_of_the_pulse() {
    let (mut arena, post) = Arena::solo(RULES, "post");
    for _ in 0..25 {
        arena.give(post, "poison");
        arena.run(0.4);
    }
    assert_eq!(arena.lost(post), 30.0);
}

#[test]
fn a_pulse_counts_once_for_each_stack() {
    let (mut arena, post) = Arena::solo(RULES, "post");
    arena.give_all(post, &["venom"; 3]);
    arena.run(5.0);
    assert_eq!(arena.lost(post), 36.0);
}

#[test]
fn a_healing_pulse_heals_without_crits() {
    let (mut arena, post) = Arena::solo(RULES, "post");
    arena.boost(post, "crit_chance", 1.0);
    arena.change(post, "health", -100.0);
    arena.give_by(post, "mending", post);
    let heals: Vec<_> = arena.record(4.0, Events::heals).iter().map(|it| (it.amount, it.pulse, it.crit)).collect();
    assert_eq!(heals, [(2.0, true, false); 6]);
}

#[test]
fn an_application_can_have_its_own_duration() {
    let (mut arena, post) = Arena::solo(RULES, "post");
    let hush = BuffApplication::new(arena.rules().buff("hush").unwrap());
    arena.apply_buff(&[post], hush.lasting(1.5).by(post)).unwrap();
    arena.cast("brief_poison", post, None);
    arena.give(post, "oath");
    arena.run(1.0);
    assert_eq!(["hush", "poison", "oath"].map(|buff| arena.held(post, buff).remaining), [0.5, 1.0, f32::INFINITY]);
    assert_eq!((arena.held(post, "hush").applier, arena.held(post, "hush").harmful), (Some(post), true));
}

#[test]
fn a_dispel_removes_what_it_matches() {
    let all = ["curse", "frozen", "hush", "mending", "poison"];
    let cases: [(&str, &[&str]); 5] = [
        ("cleanse", &["frozen", "hush", "poison"]),
        ("purge", &["mending"]),
        ("thaw", &["frozen"]),
        ("lift_curse", &["curse"]),
        ("lift_one", &["frozen"]),
    ];
    for (effect, removed) in cases {
        let (mut arena, post) = Arena::solo(RULES, "post");
        arena.give_all(post, &all);
        arena.step();
        arena.cast(effect, post, None);
        let kept: Vec<_> = all.into_iter().filter(|buff| !removed.contains(buff)).collect();
        assert_eq!(arena.buff_names(post), kept, "{effect}");
        assert_eq!(arena.buff_changes(0.0), vec![Removed(Dispelled); removed.len()]);
    }
}

#[test]
fn a_buff_removes_another_and_keeps_it_off() {
    let (mut arena, post) = Arena::solo(RULES, "post");
    arena.give_all(post, &["frozen", "fire_shield"]);
    assert!(!arena.give(post, "frozen"));
    assert_eq!(arena.buff_names(post), ["fire_shield"]);
    arena.run(5.0);
    assert!(arena.give(post, "frozen"));
}

#[test]
fn each_removal_flag_answers_its_own_event() {
    let mut arena = Arena::new(RULES);
    let fighter = arena.attacker("fighter");
    arena.give_all(fighter, &["ambush", "focus", "oil"]);
    arena.wear(fighter, "hat");
    arena.run(0.5);
    assert_eq!(arena.buff_names(fighter), ["ambush", "focus", "oil"]);
    arena.blue("post");
    arena.next_hits();
    assert_eq!(arena.buff_names(fighter), ["focus", "oil"]);
    arena.dealt(fighter, Damage::new(1.0));
    assert_eq!(arena.buff_names(fighter), ["oil"]);
    arena.wear(fighter, "sword");
    assert_eq!(arena.buff_changes(0.0), [Removed(Broken); 2]);
}

#[test]
fn the_dead_lose_their_buffs_unless_one_says_otherwise() {
    let (mut arena, post) = Arena::solo(RULES, "post");
    arena.give_all(post, &["hush", "oath"]);
    arena.kill(post);
    assert!(!arena.give(post, "poison"));
    assert_eq!(arena.buff_names(post), ["oath"]);
    arena.despawn(post).unwrap();
    assert_eq!(arena.buff_changes(0.0), [Added, Added, Removed(CarrierGone), Removed(CarrierGone)]);
}

#[test]
fn emitters_of_one_aura_share_a_buff_that_stays_while_any_is_in_range() {
    let (mut arena, post) = Arena::solo(RULES, "post");
    let banners = [-4.0, 4.0].map(|x| arena.add("banner", "red", x, 0.0));
    arena.run(1.0);
    assert!(arena.held(post, "rally").from_aura);
    for banner in banners {
        for _ in 0..90 {
            arena.step();
            assert_eq!(arena.stat(post, "armor"), 3.0);
        }
        arena.teleport(&[(banner, vec2(50.0, 0.0))]).unwrap();
    }
    arena.run(1.0);
    assert_eq!(arena.stat(post, "armor"), 0.0);
}

#[test]
fn auras_filter_by_relation_and_tag() {
    for (emitter, expected) in [("banner", [3.0, 3.0, 0.0, 0.0]), ("tamer", [0.0, 0.0, 3.0, 0.0])] {
        let (mut arena, emitter) = Arena::solo(RULES, emitter);
        let units = [emitter, arena.red("beast"), arena.blue("beast"), arena.blue("post")];
        arena.run(1.0);
        assert_eq!(units.map(|unit| arena.stat(unit, "armor")), expected);
    }
}

#[test]
fn an_aura_stops_while_its_owner_is_silenced_or_dead() {
    let (mut arena, post) = Arena::solo(RULES, "post");
    let banner = arena.red("banner");
    let mut armor_after = |change: &dyn Fn(&mut Arena)| {
        change(&mut arena);
        arena.run(1.5);
        arena.stat(post, "armor")
    };
    assert_eq!(armor_after(&|_| ()), 3.0);
    assert_eq!(armor_after(&|arena| arena.give_all(banner, &["hush"])), 0.0);
    assert_eq!(armor_after(&|arena| arena.take(banner, "hush")), 3.0);
    assert_eq!(armor_after(&|arena| arena.kill(banner)), 0.0);
    assert_eq!(armor_after(&|arena| arena.revive(&[banner], 1.0).unwrap()), 3.0);
}
