//! Each trigger and matcher, chances, cooldowns, and where procs can live.

use crate::common::{Arena, assert_near};
use crate::stage::{HURT, duel_with, point, turret};
use maniple::def::Channel;
use maniple::events::HitOutcome;
use maniple::{Damage, DamageSource, DamageTypeId, Events, PoolId, Target, UnitId};

const PING: &str = "effects = [{ custom = 'ping' }]";

/// A duel whose mage has a proc with these keys.
fn primed(proc: &str, spell: &str) -> (Arena, UnitId, UnitId) {
    duel_with(&format!("procs = [{{ {proc}, {PING} }}]"), &format!("range = 9\nglobal_cooldown = false\n{spell}"))
}

/// Whom each proc was aimed at.
fn pings(arena: &mut Arena, seconds: f64) -> Vec<Option<UnitId>> {
    arena.record(seconds, Events::custom_effects).iter().map(|ping| ping.target.map(|unit| unit.id)).collect()
}

#[test]
fn each_trigger_answers_only_its_own_event() {
    // In turn the mage casts and deals damage, is hit, kills, rolls, and dies.
    for (trigger, expected) in [
        ("deal_damage", [1, 0, 1, 0, 0]),
        ("take_damage", [0, 1, 0, 0, 0]),
        ("kill", [0, 0, 1, 0, 0]),
        ("cast", [1, 0, 0, 1, 0]),
        ("dodge", [0, 0, 0, 1, 0]),
        ("evade", [0; 5]),
        ("death", [0, 0, 0, 0, 1]),
    ] {
        let (mut arena, mage, foe) =
            primed(&format!("on = '{trigger}'"), "target = 'self'\neffects = [{ dodge.distance = 1 }]");
        let deeds: [&dyn Fn(&mut Arena); 5] = [
            &|arena| _ = arena.try_cast(mage, "jab", Target::Unit(foe)).unwrap(),
            &|arena| arena.damage(&[mage], Damage::new(5.0).by(foe)).unwrap(),
            &|arena| arena.damage(&[foe], Damage::new(5000.0).by(mage)).unwrap(),
            &|arena| arena.spell(mage, Target::Caster),
            &|arena| arena.drain(&[mage], PoolId::HEALTH, 5000.0).unwrap(),
        ];
        let counts = deeds.map(|deed| {
            deed(&mut arena);
            pings(&mut arena, 1.0).len()
        });
        assert_eq!(counts, expected, "{trigger}");
    }
}

#[test]
fn a_proc_is_aimed_at_the_other_unit_in_its_event() {
    for trigger in ["deal_damage", "take_damage", "cast"] {
        let (mut arena, mage, foe) = primed(&format!("on = '{trigger}'"), HURT);
        arena.spell(mage, Target::Unit(foe));
        arena.damage(&[mage], Damage::new(5.0).by(foe)).unwrap();
        assert_eq!(pings(&mut arena, 0.0), [Some(foe)], "{trigger}");
    }
}

#[test]
fn a_proc_on_a_hit_from_nobody_is_aimed_at_its_owner() {
    let (mut arena, mage, _) = primed("on = 'take_damage'", HURT);
    arena.hurt(mage, 5.0);
    assert_eq!(pings(&mut arena, 0.0), [Some(mage)]);
}

#[test]
fn a_proc_on_a_cast_at_a_point_is_aimed_at_that_point_and_no_unit() {
    let (mut arena, mage, _) = primed("on = 'cast'", &format!("target = 'point'\n{HURT}"));
    arena.spell(mage, point(3.0, 3.0));
    assert_eq!(pings(&mut arena, 0.0), [None]);
}

#[test]
fn an_evade_sets_off_its_proc_and_not_those_on_damage() {
    for (trigger, outcome) in [("evade", HitOutcome::Evaded), ("take_damage", HitOutcome::Landed)] {
        let (mut arena, mage, foe) =
            duel_with(&format!("stats.evade_chance = '50%'\nprocs = [{{ on = '{trigger}', {PING} }}]"), HURT);
        (0..100).for_each(|_| arena.damage(&[mage], Damage::new(1.0).by(foe)).unwrap());
        let pings = pings(&mut arena, 0.0);
        let count = arena.events().hits().iter().filter(|hit| hit.outcome == outcome).count();
        assert!((30..70).contains(&count));
        assert_eq!(pings, vec![Some(foe); count], "{trigger}");
    }
}

#[test]
fn hits_are_matched_by_type_source_and_channel() {
    let plain = Damage::new(5.0);
    for (matcher, expected) in [
        ("types = ['fire', 'cold']", [0, 1, 0, 0, 1]),
        ("sources = ['splash']", [0, 0, 1, 0, 0]),
        ("channels = ['magic']", [0, 0, 0, 1, 1]),
        ("types = ['cold'], channels = ['magic']", [0, 0, 0, 0, 1]),
    ] {
        let (mut arena, mage, foe) = primed(&format!("on = 'deal_damage', {matcher}"), HURT);
        let (hit, magic) = (plain.by(mage), plain.by(mage).channel(Channel::Magic));
        let hits = [
            hit,
            hit.of_type(DamageTypeId::FIRE),
            hit.source(DamageSource::Splash),
            magic,
            magic.of_type(DamageTypeId::COLD),
        ];
        let counts = hits.map(|hit| {
            arena.damage(&[foe], hit).unwrap();
            pings(&mut arena, 0.0).len()
        });
        assert_eq!(counts, expected, "{matcher}");
    }
}

#[test]
fn hits_are_matched_by_projectile_and_ability() {
    for (proc, expected) in [
        ("on = 'deal_damage', projectile = true", [1, 0]),
        ("on = 'deal_damage', projectile = false", [0, 1]),
        ("on = 'deal_damage', abilities = ['spell']", [1, 0]),
        ("on = 'cast', abilities = ['jab']", [0, 1]),
    ] {
        let (mut arena, mage, foe) =
            primed(proc, &format!("effects = [{{ volley = {{ projectile.speed = 20, {HURT} }} }}]"));
        let counts = ["spell", "jab"].map(|ability| {
            arena.try_cast(mage, ability, Target::Unit(foe)).unwrap();
            pings(&mut arena, 1.0).len()
        });
        assert_eq!(counts, expected, "{proc}");
    }
}

#[test]
fn a_weapons_shot_counts_as_a_projectile() {
    let (mut arena, _) = turret(&format!(
        "weapons = [{{ damage = 1, range = 9, projectile.speed = 30 }}, {{ damage = 1, range = 9, interval = 0.1 }}]
        procs = [{{ on = 'deal_damage', projectile = true, {PING} }}]"
    ));
    arena.posts([3.0]);
    assert_eq!(pings(&mut arena, 3.0).len(), 3);
}

#[test]
fn the_other_unit_is_matched_by_its_tags() {
    for trigger in ["deal_damage", "take_damage", "kill"] {
        let (mut arena, mage, foe) = primed(&format!("on = '{trigger}', targets.tags = ['undead']"), HURT);
        let ghoul = arena.add("ghoul", "blue", 0.0, 4.0);
        for other in [foe, ghoul] {
            arena.damage(&[mage], Damage::new(5.0).by(other)).unwrap();
            arena.damage(&[other], Damage::new(5000.0).by(mage)).unwrap();
        }
        assert_eq!(pings(&mut arena, 0.0), [Some(ghoul)], "{trigger}");
    }
}

#[test]
fn a_proc_rests_for_its_cooldown() {
    let (mut arena, _) = turret(&format!(
        "weapons = [{{ damage = 1, range = 9, interval = 0.1, hits = 2 }}]
        procs = [{{ on = 'deal_damage', cooldown = 1, {PING} }}]"
    ));
    arena.posts([3.0]);
    let ticks: Vec<_> = arena.timeline(3.0, Events::custom_effects).iter().map(|ping| ping.0).collect();
    assert_eq!(ticks, [1, 31, 61]);
}

#[test]
fn a_chance_is_rolled_for_each_victim_of_an_area() {
    let (mut arena, mage, _) = primed(
        "on = 'deal_damage', chance = '25%'",
        &format!("target = 'self'\neffects = [{{ area = {{ radius = 2000, falloff = 'none', {HURT} }} }}]"),
    );
    (1..1000u16).for_each(|place| _ = arena.add("post", "blue", place.into(), 5.0));
    arena.spell(mage, Target::Caster);
    assert_near(pings(&mut arena, 0.0).len() as f64, 250.0, 55.0);
}

#[test]
fn procs_come_and_go_with_buffs_and_items() {
    let procs = format!("procs = [{{ on = 'take_damage', {PING} }}]");
    let (mut arena, _, foe) =
        duel_with("", &format!("{HURT}\n[buffs.alarm]\nduration = 1\n{procs}\n[items.bell]\n{procs}"));
    let bell = arena.rules().item("bell").unwrap();
    let poke = |arena: &mut Arena| {
        arena.hurt(foe, 1.0);
        pings(arena, 1.0).len()
    };
    arena.give(foe, "alarm");
    arena.equip(&[foe], bell).unwrap();
    assert_eq!([poke(&mut arena), poke(&mut arena)], [2, 1]);
    arena.unequip(&[foe], bell).unwrap();
    assert_eq!(poke(&mut arena), 0);
}

#[test]
fn a_death_proc_on_a_buff_fires_although_death_removes_the_buff() {
    let (mut arena, _, foe) = duel_with("", &format!("{HURT}\n[buffs.doom]\nprocs = [{{ on = 'death', {PING} }}]"));
    arena.give(foe, "doom");
    arena.kill(foe);
    assert_eq!(pings(&mut arena, 1.0).len(), 1);
}

#[test]
fn an_explosion_is_centred_on_the_corpse_however_it_died() {
    let deaths: [fn(&mut Arena, UnitId, UnitId); 3] = [
        |arena, mage, killer| arena.damage(&[mage], Damage::new(5000.0).by(killer)).unwrap(),
        |arena, mage, _| arena.kill(mage),
        |arena, mage, _| arena.set_pool(&[mage], PoolId::HEALTH, 0.0).unwrap(),
    ];
    for (die, corpse_time) in deaths.into_iter().flat_map(|die| [(die, ""), (die, "corpse_time = 0")]) {
        let (mut arena, mage, foe) = duel_with(
            &format!(
                "{corpse_time}
                procs = [{{ on = 'death', effects = [{{ area = {{ radius = 6, falloff = 'none', {HURT} }} }}] }}]"
            ),
            HURT,
        );
        let [killer] = arena.posts([50.0]);
        die(&mut arena, mage, killer);
        arena.run(0.5);
        assert_eq!(arena.losses([foe, killer]), [10.0, 0.0], "{corpse_time}");
    }
}

#[test]
fn a_kill_can_refresh_the_ability_that_made_it() {
    let (mut arena, mage, foe) = duel_with(
        "procs = [{ on = 'kill', effects = [{ on_self = [{ refresh_cooldowns = {} }] }] }]",
        "range = 9\ncooldown = 30\neffects = [{ damage.amount = 5000 }]",
    );
    arena.spell(mage, Target::Unit(foe));
    assert_eq!(arena.status(mage, "spell").cooldown.remaining, 0.0);
}

#[test]
fn one_melee_hit_in_ten_casts_chain_lightning() {
    let (mut arena, hero) = turret(
        "weapons = [
            { damage = 1, range = 1, interval = 0.05 },
            { damage = 1, range = 1, interval = 0.05, projectile.speed = 60 },
        ]
        [[units.turret.procs]]
        on = 'deal_damage'
        sources = ['melee']
        chance = '10%'
        [[units.turret.procs.effects]]
        chain.bounce = { count = 2, radius = 4, multiplier = '50%' }
        chain.effects = [{ damage = { amount = 40, type = 'lightning' } }]
        [units.wall]
        pools.health.max = 100000",
    );
    let [first, second, third, fourth] = [1.5, 4.5, 7.5, 10.5].map(|x| arena.add("wall", "blue", x, 0.0));
    let bolts: Vec<_> = arena
        .record(100.0, Events::hits)
        .into_iter()
        .filter(|hit| hit.damage_type == DamageTypeId::LIGHTNING)
        .collect();
    let casts = arena.tally().procs as usize;
    // Of 2,000 melee hits, to four standard deviations.
    assert_near(casts as f64, 200.0, 54.0);
    assert!(bolts.iter().all(|bolt| (bolt.source, bolt.attacker.unwrap().id) == (DamageSource::Proc, hero)));
    for (unit, applied) in [(first, 40.0), (second, 20.0), (third, 10.0)] {
        assert_eq!(bolts.iter().filter(|bolt| (bolt.unit.id, bolt.applied) == (unit, applied)).count(), casts);
    }
    assert_eq!(arena.lost(fourth), 0.0);
}
