//! Hits explained, duels, matchups, and rules in several files.

mod common;

use common::assert_near;
use maniple::design::{Budget, DesignError, Duel, HitCase, HitStage, Matchup, Record, Sides};
use maniple::{Battle, Config, EventKinds, KindId, Order, Problem, Rules, Scenario, Spawn, vec2};
use proptest::prelude::*;
use proptest::test_runner::{Config as Cases, RngSeed};

/// The plain sides of some rules, and their kinds `a` and `b`.
fn pair(text: &str) -> (Sides, [KindId; 2]) {
    let rules = Rules::from_toml(text).unwrap();
    (Sides::plain(&rules).unwrap(), ["a", "b"].map(|name| rules.unit(name).unwrap()))
}

fn duel(attacker: &str, victim: &str) -> Duel {
    let (sides, kinds) = pair(&format!("tuning.tick_rate = 4\nunits.a = {{ {attacker} }}\nunits.b = {{ {victim} }}"));
    sides.duel(kinds, 0..2).unwrap()
}

#[test]
fn a_hit_is_explained_stage_by_stage() {
    let (sides, kinds) = pair(
        "tags = ['big']
        tuning.armor.model = 'flat'
        matrix.normal.heavy = '50%'
        [units.a]
        stats = { damage_bonus = 2, crit_chance = '10%', physical_power = 4 }
        weapons = [{ damage = [8, 18], bonuses = [{ against = 'big', add = 10 }], parts = [{ amount = [1, 20] }] }]
        [units.b]
        tags = ['big']
        armor_type = 'heavy'
        stats = { armor = 3, resist_all = '25%' }
        pools = { health.max = 100, shield.max = 5 }",
    );
    let steps = |case| {
        let hits = sides.explain(kinds, case).unwrap();
        hits[0].steps.iter().map(|step| (step.stage, step.amount)).collect::<Vec<_>>()
    };
    let critical = [
        (HitStage::Roll, 20.0),
        (HitStage::Bonuses, 50.0),
        (HitStage::Crit(2.0), 100.0),
        (HitStage::Power, 104.0),
        (HitStage::Resistance(0.25), 78.0),
        (HitStage::Matrix(0.5), 39.0),
        (HitStage::Armor(3.0), 33.0),
        (HitStage::Absorb(5.0), 28.0),
        (HitStage::Round, 28.0),
    ];
    assert_eq!(steps(HitCase::Critical), critical);
    assert_eq!(steps(HitCase::Lowest)[..3].iter().map(|step| step.1).collect::<Vec<_>>(), [10.0, 21.0, 21.0]);
}

#[test]
fn a_weapon_that_cannot_hurt_has_no_stages() {
    let (sides, kinds) = pair(
        "units.b = { movement = 'fly', pools.health.max = 9, immune_to.damage = ['fire'] }
        units.a.weapons = [{ damage = 5, targets.layers = ['ground'] }, { damage = 6, type = 'fire' }, { damage = 7 }]",
    );
    let hits = sides.explain(kinds, HitCase::Lowest).unwrap();
    let found: Vec<_> = hits.iter().map(|hit| (hit.steps.is_empty(), hit.damage)).collect();
    assert_eq!(found, [(true, 0.0), (true, 0.0), (false, 7.0)]);
}

proptest! {
    #![proptest_config(Cases { cases: 100, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Cases::default() })]

    #[test]
    fn the_explained_hit_is_the_one_that_a_battle_deals(
        order in Just(vec!["absorb", "armor", "matrix"]).prop_shuffle(),
        model in prop::sample::select(vec!["flat", "ratio"]),
        rounding in prop::sample::select(vec!["none", "down", "nearest"]),
        [damage, part, shield, power] in [0.0..60.0, 0.0..20.0, 0.0..40.0, 0.0..9.0],
        [armor, resistance] in [-9.0..30.0, -0.5..0.9],
        crit: bool,
    ) {
        let text = format!(
            "factions = {{ red = {{}}, blue = {{}} }}
            tuning = {{ stage_order = {order:?}, armor.model = '{model}', rounding = '{rounding}' }}
            matrix.normal.unarmored = 0.7
            units.a.stats = {{ physical_power = {power}, crit_chance = {} }}
            units.a.weapons = [{{ damage = {damage}, range = 1, parts = [{{ amount = {part}, type = 'fire' }}] }}]
            units.b.stats = {{ armor = {armor}, shield_armor = 1, resist_all = {resistance} }}
            units.b.pools = {{ health.max = 9000, shield.max = {shield} }}",
            u8::from(crit)
        );
        let (sides, kinds) = pair(&text);
        let explained = sides.explain(kinds, if crit { HitCase::Critical } else { HitCase::Lowest }).unwrap().remove(0);

        let rules = Rules::from_toml(&text).unwrap();
        let [red, blue] = ["red", "blue"].map(|name| rules.faction(name).unwrap());
        let mut battle = Battle::new(rules, Config { events: EventKinds::HITS, ..Config::default() }).unwrap();
        let victim = battle.spawn(Spawn::new(kinds[1], blue).at(vec2(1.5, 0.0))).unwrap();
        battle.spawn(Spawn::new(kinds[0], red).order(Order::Attack(victim))).unwrap();
        battle.step();
        let real = battle.events().hits()[0];
        prop_assume!(real.crit == crit);
        prop_assert_eq!((explained.damage, explained.absorbed), (real.applied, real.absorbed));
    }
}

#[test]
fn a_duel_counts_hits_time_and_damage() {
    // Each hit loses half to armor, and the shield takes the first two. The victim would win if it struck back.
    let victim = "pools = { health.max = 95, shield.max = 20 }, stats.armor = 100, weapons = [{ damage = 999 }]";
    let duel =
        duel("pools.health.max = 1, weapons = [{ damage = 20, interval = 2, range = 9, min_range = 5 }]", victim);
    let [hits, seconds] = [duel.hits_to_kill, duel.seconds_to_kill].map(|spread| spread.unwrap().mean);
    assert_eq!((duel.kills, hits, seconds, duel.damage_per_second), (2, 12.0, 22.0, 5.0));
}

#[test]
fn crits_and_evasion_count_toward_damage_per_second() {
    let attacker = "stats.crit_chance = '50%', weapons = [{ damage = [10, 30], interval = 0.25 }]";
    let duel = duel(attacker, "pools.health.max = 1, stats.evade_chance = '25%'");
    assert_near(duel.damage_per_second, 20.0 * 1.5 * 0.75 * 4.0, 3.0);
}

#[test]
fn a_victim_that_outheals_its_attacker_is_never_killed() {
    let duel = duel("weapons = [{ damage = 5 }]", "pools.health = { max = 50, regen = 6 }");
    assert_eq!((duel.kills, duel.hits_to_kill, duel.damage_per_second), (0, None, 5.0));
}

#[test]
fn a_drain_that_fells_any_victim_does_not_dilute_damage_per_second() {
    let weapon = "weapons = [{ damage = 3, on_hit = [{ drain = { pool = 'health', amount = '10%' } }] }]";
    assert_eq!(duel(weapon, "pools.health.max = 100").damage_per_second, 3.0);
}

#[test]
fn a_pair_starts_beyond_bonus_range_and_spells_but_not_beyond_heals() {
    let gap = |keys: &str| {
        let (sides, kinds) = pair(&format!(
            "units.b = {{ move_speed = 3, pools.health.max = 9, weapons = [{{ damage = 1, range = 2 }}] }}
            units.a = {{ extends = 'b', {keys} }}
            abilities.bolt = {{ range = 40, effects = [{{ damage.amount = 1 }}] }}
            abilities.mend = {{ range = 40, affects = 'allies', effects = [{{ heal.amount = 1 }}] }}"
        ));
        let run = Matchup::of_kinds(&sides, kinds, Budget::Count(1)).unwrap().start(0).unwrap();
        let places: Vec<_> = run.battle().units().map(|unit| unit.position()).collect();
        places[0].distance(places[1]) - 1.0
    };
    assert!(gap("stats.attack_range_bonus = 20") > 22.0);
    assert!(gap("rotation = [{ ability = 'bolt' }]") > 40.0);
    assert!(gap("rotation = [{ ability = 'mend' }]") < 10.0);
}

const RIVALS: &str = "
    factions = { red = { upgrades.sharp = 1 }, blue = {}, green = { allies = ['red'] } }
    upgrades.sharp.modifiers = [{ stat = 'damage_bonus', add = 30 }]
    units.a = { cost = 30, move_speed = 4, pools.health.max = 60, weapons = [{ damage = [10, 30] }], respawn.after = 1 }
    units.b = { extends = 'a' }
    units.cheap = { extends = 'a', cost = 8 }
    units.template = { move_speed = 1 }";

fn record(matchup: Result<Matchup, DesignError>, seeds: u64) -> Record {
    matchup.unwrap().fight(0..seeds, || ()).unwrap()
}

#[test]
fn equals_win_alike_on_any_number_of_threads() {
    let (sides, kinds) = pair(RIVALS);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| record(Matchup::of_kinds(&sides, kinds, Budget::Count(3)), 200))
    });
    assert_eq!(one, three);
    assert_eq!((one.sides[0].wins + one.sides[1].wins + one.draws, one.undecided), (200, 0));
    assert_near(one.sides[0].win_rate, one.sides[1].win_rate, 0.2);
    // Each end of Wilson's interval is the rate from which the one seen is 1.96 standard errors away.
    for end in one.sides[0].interval {
        assert_near((one.sides[0].win_rate - end).abs() / (end * (1.0 - end) / 200.0).sqrt(), 1.96, 1e-3);
    }
}

#[test]
fn factions_bring_their_upgrades_and_must_be_enemies() {
    let (rules, (_, kinds)) = (Rules::from_toml(RIVALS).unwrap(), pair(RIVALS));
    let sides = |names: [&str; 2]| Sides::of(&rules, names.map(|name| rules.faction(name).unwrap()));
    let record = record(Matchup::of_kinds(&sides(["blue", "red"]).unwrap(), kinds, Budget::Count(5)), 10);
    assert_eq!([record.sides[0].wins, record.sides[1].wins], [0, 10]);
    assert_near(record.sides[1].interval[0], 10.0 / (10.0 + 1.96 * 1.96), 1e-4);
    assert_eq!(sides(["red", "green"]).unwrap_err(), DesignError::AtPeace("red".into(), "green".into()));
}

#[test]
fn a_budget_buys_whole_units() {
    let (rules, (sides, [_, b])) = (Rules::from_toml(RIVALS).unwrap(), pair(RIVALS));
    let matchup = |budget| Matchup::of_kinds(&sides, [b, rules.unit("cheap").unwrap()], Budget::Cost(budget));
    assert_eq!(record(matchup(100.0), 1).sides.iter().map(|side| side.units).collect::<Vec<_>>(), [3, 12]);
    assert_eq!(matchup(29.0).unwrap_err(), DesignError::Unaffordable("b".into()));
    assert_eq!(sides.fighters().len(), 3);
}

#[test]
fn armies_are_resized_to_a_budget_in_proportion() {
    let armies = "armies = [
        { faction = 'red', units = { a = 2 }, center = [-9, 0] },
        { faction = 'blue', units = { a = 1 }, center = [9, 0] },
        { faction = 'red', units = { cheap = 5 }, center = [-9, 9] },
    ]";
    let scenario = Scenario::from_toml(&format!("{armies}{RIVALS}")).unwrap();
    let census = |budget| {
        let run = Matchup::of_armies(&scenario, budget).unwrap().start(0).unwrap();
        [("red", "a"), ("red", "cheap"), ("blue", "a")].map(|(faction, kind)| {
            let troop = (scenario.rules().faction(faction).unwrap(), scenario.rules().unit(kind).unwrap());
            run.battle().units().filter(|unit| (unit.faction(), unit.kind()) == troop).count()
        })
    };
    assert_eq!(census(None), [2, 5, 1]);
    assert_eq!(census(Some(Budget::Count(14))), [4, 10, 14]);
    assert_eq!(census(Some(Budget::Cost(300.0))), [6, 15, 10]);
}

#[test]
fn faults_of_syntax_key_type_and_value_are_listed_together_without_echoes() {
    let text = "[unit.ogre]
        stats = { crit_chance = 10%, thorns = 'lots', armour = 1 }
        weapons = [7, { dmg = 3, range = -2 }, { damage = 1, on_hit = [{ zzz = 1 }, { aply_buff = 'nap' }] }]
        [[armies]]
        faction = 'red'
        units = { oger = 1 }";
    let error = Scenario::from_toml(text).unwrap_err();
    let found: Vec<_> = error.problems().iter().map(|problem| problem.excerpt().unwrap()).collect();
    let found: Vec<_> = found.into_iter().map(|(line, span)| &line[span]).collect();
    let faults = ["unit", "10%", "'lots'", "armour", "7", "dmg", "-2", "zzz", "aply_buff", "'nap'", "'red'", "oger"];
    assert_eq!(found, faults, "{error}");
    assert_eq!(error.problems()[6].path(), "units.ogre.weapons[1].range");
    assert!(error.problems().iter().all(|problem| problem.suggestion().or(problem.advice()).is_some()), "{error}");
}

#[test]
fn a_key_from_another_game_gets_ours_and_a_strange_one_gets_the_list() {
    let text = "[units.ogre]
        health = 100
        speed = 3
        pools.mana = 50
        weapons = [{ damage = 1, cooldown = 2, burst = { count = 2, flavour = 1 } }]";
    let error = Rules::from_toml(text).unwrap_err();
    let hints: Vec<_> = error.problems().iter().map(|it| it.suggestion().or(it.advice()).unwrap()).collect();
    assert_eq!(
        hints,
        ["pools.health.max", "move_speed", "{ max = 50 }", "interval", "it must be one of: count, every"]
    );
}

#[test]
fn included_files_merge_and_keep_their_own_lines() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    std::fs::create_dir(folder.path().join("more")).unwrap();
    write("main.toml", "include = ['more/a.toml', 'more/b.toml']\ntags = ['x']\nunits.ogre.cost = 3");
    write("more/a.toml", "include = ['b.toml', '../main.toml']\ntags = ['y']");
    write("more/b.toml", "units.ogre.tags = ['x', 'y']");
    let whole = Rules::from_toml("tags = ['x', 'y']\nunits.ogre = { cost = 3, tags = ['x', 'y'] }").unwrap();
    let split = Rules::from_file(folder.path().join("main.toml")).unwrap();
    assert_eq!(Rules::from_toml(&split.to_toml()).unwrap().fingerprint(), whole.fingerprint());

    write("more/b.toml", "\nunits.ogre.cost = 4\nunits.ogre.mass = -1");
    let error = Rules::from_file(folder.path().join("main.toml")).unwrap_err();
    assert_eq!(error.problems().iter().map(Problem::line).collect::<Vec<_>>(), [Some(2), Some(3)]);
    assert!(error.problems().iter().all(|problem| problem.file().unwrap().ends_with("more/b.toml")));
    assert!(error.problems()[0].message().contains("main.toml:3"), "{error}");
    assert!(Rules::from_toml("include = ['main.toml']").unwrap_err().to_string().contains("from_file"));
}
