//! Reading rules: errors that point at their cause, and spellings that mean the same.

use crate::stage::SKIRMISH;
use maniple::def::*;
use maniple::{Battle, Config, Problem, Rules, Scenario, Spawn, vec2};

/// Spoils the bundled skirmish, and checks that the first problem is on the spoiled line.
#[track_caller]
fn problem_with(good: &str, bad: &str) -> Problem {
    let line = 1 + SKIRMISH.lines().position(|line| line.contains(good)).unwrap();
    let error = Scenario::from_toml(&SKIRMISH.replacen(good, bad, 1)).unwrap_err();
    assert_eq!(error.problems()[0].line(), Some(line), "{error}");
    assert!(error.to_string().starts_with(&format!("line {line}: ")), "{error}");
    error.problems()[0].clone()
}

/// The checksum after five seconds of a fight between two of every kind.
fn fingerprint(rules: Rules) -> u64 {
    let mut battle = Battle::new(rules.clone(), Config::default()).unwrap();
    for (faction, x) in rules.all().zip([0.0, 4.0]) {
        for (kind, y) in rules.all().zip(0u8..) {
            battle.spawn(Spawn::new(kind, faction).at(vec2(x, y.into()))).unwrap();
        }
    }
    (0..150).for_each(|_| battle.step());
    assert!(battle.tally().hits > 0);
    battle.checksum()
}

#[test]
fn a_misspelling_gives_its_line_and_the_nearest_name() {
    for (good, bad, meant) in [
        ("aggro_range = 9", "agro_range = 9", "aggro_range"),
        ("[tuning]", "[tunning]", "tuning"),
        ("homing = true", "homming = true", "homing"),
        ("stacking = \"refresh\"", "stacking = \"refesh\"", "refresh"),
        ("falloff = \"linear\"", "falloff = \"liner\"", "linear"),
        ("apply_buff = \"slow\"", "aply_buff = \"slow\"", "apply_buff"),
        ("apply_buff = \"poison\"", "apply_buff = \"posion\"", "poison"),
        ("extends = \"soldier\"", "extends = \"solider\"", "soldier"),
        ("crit_chance", "crit_chanse", "crit_chance"),
        ("pools.health", "pools.helth", "health"),
        ("type = \"fire\"", "type = \"Fire\"", "fire"),
        ("faction = \"blue\"", "faction = \"bleu\"", "blue"),
        ("archer = 300", "archers = 300", "archer"),
        ("spacing = 1.5", "spaceing = 1.5", "spacing"),
    ] {
        let problem = problem_with(good, bad);
        assert_eq!(problem.suggestion(), Some(meant), "{problem}");
        assert!(problem.to_string().ends_with(&format!("did you mean `{meant}`?")));
    }
}

#[test]
fn a_value_out_of_range_gives_its_line_and_its_key() {
    for (good, bad, path) in [
        ("tick_rate = 30", "tick_rate = 0", "tuning.tick_rate"),
        ("tick_rate = 30", "tick_rate = 29.5", "tuning.tick_rate"),
        ("tick_rate = 30", "flee_time = 0", "tuning.flee_time"),
        ("apply_buff = \"slow\"", "taunt = 0", "units.mage.weapons[0].on_hit[0].taunt"),
        ("radius = 0.5", "radius = -0.5", "units.soldier.radius"),
        ("radius = 0.5", "radius = nan", "units.soldier.radius"),
        ("range = 7", "range = inf", "units.archer.weapons[0].range"),
        ("interval = 1.2", "interval = 0", "units.archer.weapons[0].interval"),
        ("damage = [9, 13]", "damage = [13, 9]", "units.archer.weapons[0].damage"),
        ("crit_chance = \"10%\"", "crit_chance = 10", "units.swordsman.stats.crit_chance"),
        ("duration = 4", "duration = -4", "buffs.poison.duration"),
        ("center = [35, 0]", "center = [nan, 0]", "armies[1].center"),
    ] {
        assert_eq!(problem_with(good, bad).path(), path);
    }
}

#[test]
fn a_malformed_file_gives_its_line_and_the_cause() {
    for (good, bad, cause) in [
        ("[units.mage]", "[units.mage", "`]`"),
        ("[units.mage]", "[units.archer]", "duplicate"),
        ("range = 7", "range = \"far\"", "far"),
        ("damage = [9, 13]", "damage = [9, 11, 13]", "range"),
        ("thorns = \"10%\"", "thorns = \"ten\"", "percentage"),
    ] {
        let problem = problem_with(good, bad);
        assert!(problem.message().contains(cause), "{problem}");
    }
}

#[test]
fn a_file_cut_off_anywhere_loads_or_is_refused_with_a_line() {
    for end in (0..SKIRMISH.len()).step_by(3) {
        if let Err(error) = Rules::from_toml(&SKIRMISH[..end]) {
            assert!(error.problems().iter().all(|problem| problem.line().is_some()), "cut at {end}: {error}");
        }
    }
}

#[test]
fn a_cycle_of_parents_is_refused() {
    let error = Rules::from_toml("[units.hen]\nextends = 'egg'\n[units.egg]\nextends = 'hen'").unwrap_err();
    assert!(error.problems()[0].path().ends_with(".extends"), "{error}");
}

#[test]
fn every_problem_is_listed_in_the_order_of_the_file() {
    let error =
        Rules::from_toml("[units.zebra]\nradius = -1\n[units.ant]\nmass = -1\narmor_type = 'hevy'").unwrap_err();
    assert_eq!(error.problems().iter().map(Problem::line).collect::<Vec<_>>(), [Some(2), Some(4), Some(5)]);
}

#[test]
fn lines_are_counted_alike_in_a_file_from_windows() {
    let error = Rules::from_toml("\u{feff}[units.ant]\r\n\r\nradius = -1\r\n").unwrap_err();
    assert_eq!(error.problems()[0].line(), Some(3));
}

#[test]
fn looking_up_a_wrong_name_offers_the_nearest() {
    let error = Rules::from_toml(SKIRMISH).unwrap().unit("archor").unwrap_err();
    assert_eq!(error.problems()[0].suggestion(), Some("archer"));
}

#[test]
fn other_spellings_of_a_file_fight_the_same_battle() {
    let of = |text: &str| fingerprint(Rules::from_toml(text).unwrap());
    for (what, text) in [
        ("a byte order mark", format!("\u{feff}{SKIRMISH}")),
        ("CRLF", SKIRMISH.replace('\n', "\r\n")),
        ("whole numbers", SKIRMISH.replace("interval = 1.0", "interval = 1").replace("= 2.0", "= 2")),
        ("decimals", SKIRMISH.replace("= 3\n", "= 3.0\n").replace("= 30\n", "= 30.0\n").replace("14,", "14.0,")),
        ("fractions", SKIRMISH.replace("\"10%\"", "0.1")),
        ("another order", SKIRMISH.replace("[factions.red]\n", "") + "\n[factions.red]"),
    ] {
        assert_ne!(text, SKIRMISH);
        assert_eq!(of(&text), of(SKIRMISH), "{what}");
    }
    assert_ne!(of(&SKIRMISH.replace("[14, 20]", "[24, 30]")), of(SKIRMISH));
}

#[test]
fn rules_built_in_code_equal_the_same_rules_from_a_file() {
    let text = "
        tuning = { tick_rate = 20, armor = { model = 'flat' } }
        factions = { red = {}, blue = {} }
        [buffs.burn]
        duration = 3
        modifiers = [{ stat = 'armor', add = -1 }]
        pulse = { every = 0.5, effects = [{ damage = { amount = 2, type = 'fire' } }] }
        [units.soldier]
        move_speed = 3
        aggro_range = 9
        pools.health = { max = 300, regen = 1 }
        stats = { armor = 2, crit_chance = '25%' }
        weapons = [{ damage = [14, 20], range = 0.5 }]
        [units.mage]
        extends = 'soldier'
        [[units.mage.weapons]]
        damage = 9
        range = 6
        projectile = { speed = 12, homing = true }
        splash = { radius = 2 }
        on_hit = [{ apply_buff = 'burn' }]";

    let flames = EffectDef::Damage(DamageDef::default().amount(2).damage_type("fire"));
    let burn = BuffDef::default()
        .duration(3)
        .modifiers([ModifierDef::default().stat("armor").adding(-1)])
        .pulse(PulseDef::default().every(0.5).effects([flames]));
    let soldier = UnitDef::default()
        .move_speed(3)
        .aggro_range(9)
        .pool("health", PoolDef::default().max(300).regen(1))
        .stat("armor", 2)
        .stat("crit_chance", 0.25)
        .weapons([WeaponDef::default().damage([14, 20]).range(0.5)]);
    let staff = WeaponDef::default()
        .damage(9)
        .range(6)
        .projectile(ProjectileDef::default().speed(12).homing(true))
        .splash(AreaDef::default().radius(2))
        .on_hit([EffectDef::ApplyBuff("burn".into())]);
    let def = RulesDef::default()
        .tuning(TuningDef::default().tick_rate(20).armor(ArmorDef::default().model(ArmorModel::Flat)))
        .faction("blue", FactionDef::default())
        .faction("red", FactionDef::default())
        .unit("mage", UnitDef::default().extends("soldier").weapons([staff]))
        .unit("soldier", soldier)
        .buff("burn", burn);

    assert_eq!(RulesDef::from_toml(text).unwrap(), def);
    assert_eq!(fingerprint(Rules::new(&def).unwrap()), fingerprint(Rules::from_toml(text).unwrap()));
}

#[test]
fn a_problem_in_rules_built_in_code_has_a_path_and_no_line() {
    let error = Rules::new(&RulesDef::default().unit("ant", UnitDef::default().radius(f64::NAN))).unwrap_err();
    assert_eq!((error.problems()[0].path().as_str(), error.problems()[0].line()), ("units.ant.radius", None));
}

#[test]
fn a_column_counts_the_characters_of_the_whole_line() {
    let before = format!("units.a = {{ description = '{}', radius = ", "é".repeat(900));
    let error = Rules::from_toml(&format!("{before}-1 }}")).unwrap_err();
    assert_eq!(error.problems()[0].column(), Some(before.chars().count() + 1));
}
