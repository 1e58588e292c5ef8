//! A save, a replay and commands of each format version, which every later release must open. Those in `kept/` never
//! change.

use crate::chooser::Chooser;
use crate::commands::COMMANDS;
use crate::invariants::{assert_same_events, assert_sound};
use crate::listing::listing;
use crate::rule_sets::EVERY_FEATURE;
use crate::script::script;
use crate::twins::new_battle;
use maniple::{
    Battle, Command, Config, Damage, EventKinds, Mover, Order, Playback, Replay, Rules, SIMULATION_VERSION, SightMask,
    Source, Spawn, StatId, Target, Unit, vec2,
};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// The odd seed brings a fire hook, and so vetoes.
fn config() -> Config {
    Config { seed: 1, events: EventKinds::all(), ..Config::default() }
}

/// A save of it must have every sort of record.
fn assert_rich(battle: &Battle) {
    let traits: [fn(Unit<'_>) -> bool; 12] = [
        |unit| !unit.is_alive(),
        |unit| !unit.is_on_field(),
        |unit| !unit.items().is_empty(),
        |unit| !unit.threat().is_empty(),
        |unit| !unit.queued_orders().is_empty(),
        |unit| unit.buffs().len() > 0,
        |unit| unit.cast().is_some(),
        |unit| unit.parent().is_some(),
        |unit| unit.owner().is_some(),
        |unit| unit.has_source("relic"),
        |unit| unit.mover() == Mover::Host,
        |unit| unit.experience().is_some_and(|(held, _)| held > 0.0),
    ];
    assert_eq!(traits.map(|holds| battle.units().any(holds)), [true; 12]);
    assert!(battle.projectiles().count() > 0 && battle.zones().len() > 0);
    for kind in EventKinds::all() {
        assert!(assert_same_events(kind, battle.events(), battle.events(), "") > 0, "no {kind:?}");
    }
}

/// Has every command a few times over, and is saved where its replay ends.
fn record() -> anyhow::Result<(Vec<u8>, Vec<u8>)> {
    let rules = Rules::from_toml(EVERY_FEATURE)?;
    let (mut battle, mut any) = (new_battle(&rules, &config()), Chooser::new(fastrand::Rng::with_seed(0), rules));
    battle.start_recording(1_000)?;
    battle.spawn_all(&[(); 20].map(|()| Spawn::new(any.id(), any.id()).at(any.point() / 2.0)))?;
    for _ in 0..3 {
        any.survey(&battle);
        for (_, make) in COMMANDS {
            battle.apply(&make(&battle, &mut any)).ok();
        }
        battle.advance(1.0)?;
    }
    stage_the_rest(&mut battle)?;
    Ok((battle.save(), battle.stop_recording().unwrap().to_bytes()))
}

/// Runs a last second, in which all that chance may have left out happens away from the fight.
fn stage_the_rest(battle: &mut Battle) -> anyhow::Result<()> {
    let (rules, camp) = (battle.rules().clone(), vec2(200.0, 0.0));
    let (red, blizzard, barrage) = (rules.faction("red")?, rules.ability("blizzard")?, rules.ability("barrage")?);
    let kinds = ["knight", "ogre", "soldier", "soldier", "soldier", "soldier", "soldier", "soldier"];
    let [knight, ogre, victim, walker, guest, first, second, third] =
        kinds.map(|kind| battle.spawn(Spawn::new(rules.unit(kind).unwrap(), red).at(camp)).unwrap());
    for effect in ["lesson", "reinforce"] {
        battle.run_effect(rules.effect(effect)?, &[Target::Caster], Some(knight))?;
    }
    battle.damage(&[victim], Damage::new(10_000.0).by(knight))?;
    battle.damage(&[walker], Damage::new(20.0))?;
    battle.heal(&[walker], 5.0, Some(knight))?;
    battle.equip(&[walker], rules.item("bow")?)?;
    battle.set_source(&[walker], "relic", Source::default().plus(StatId::ARMOR, 3.0))?;
    battle.apply_buff(&[walker], rules.buff("ward")?)?;
    battle.order_each(&[(knight, Order::Move(camp)), (walker, Order::Move(2.0 * camp))])?;
    battle.queue_order(&[walker], Order::Patrol(camp))?;
    battle.withdraw(&[guest])?;
    battle.set_mover(&[guest], Mover::Host)?;
    for ability in [blizzard, barrage] {
        battle.set_ability(&[first, second, third], ability, true)?;
    }
    let (at_camp, north) = (Target::Point(camp), Target::Direction(vec2(0.0, 1.0)));
    battle.cast_all(&[(first, blizzard, at_camp), (second, barrage, north)])?;
    battle.advance(1.0)?;
    battle.cast_all(&[(second, blizzard, at_camp), (third, barrage, north)])?;
    battle.add_threat(&[ogre], knight, 5.0)?;
    Ok(battle.set_sight(red, Some(SightMask::new(camp, 2.0, 2, &[true, false])?))?)
}

fn kept(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/simulation/kept").join(name)).unwrap()
}

fn playback(replay: &[u8]) -> Playback {
    Playback::new(Replay::from_bytes(replay).unwrap(), config()).unwrap()
}

/// Under the rules that a replay holds, which stay as they were whatever becomes of [`EVERY_FEATURE`].
fn empty_battle(replay: &[u8]) -> Battle {
    Battle::new(playback(replay).battle().rules().clone(), config()).unwrap()
}

/// A replay of another simulation version may drift, but it ends on a keyframe, which puts all but its events right.
fn assert_opens(save: &[u8], replay: &[u8], simulation_version: u32) {
    let mut playback = playback(replay);
    assert_eq!((playback.replay().simulation_version(), playback.replay().ticks()), (simulation_version, 0..=120));
    assert_eq!(playback.replay().is_exact(), simulation_version == SIMULATION_VERSION);
    // The first keyframe is empty, so these come from commands, which the last keyframe would hide the loss of.
    assert_eq!((playback.battle().unit_count(), playback.step()), (0, Ok(true)));
    assert!(playback.battle().unit_count() >= 15);
    while playback.step().unwrap() {}
    let (replayed, mut loaded) = (playback.battle(), empty_battle(replay));
    loaded.load(save).unwrap();
    assert_eq!(loaded.diff(replayed), []);
    assert_eq!((loaded.tick(), loaded.checksum(), loaded.tally()), (120, replayed.checksum(), replayed.tally()));
    assert_rich(&loaded);
    loaded.advance(1.0).unwrap();
    assert_sound(&loaded, "a second on");
}

fn assert_commands_work(bytes: &[u8], mut battle: Battle) {
    let (commands, steps) = (Command::decode(bytes).unwrap(), script(battle.rules()).unwrap());
    assert_eq!(commands.len(), steps.len());
    for (command, step) in commands.iter().zip(steps) {
        // Its ids are bare places, where those of today have names.
        assert_eq!(std::mem::discriminant(command), std::mem::discriminant(&step.command));
        battle.apply(command).unwrap_or_else(|error| panic!("{command:?}: {error}"));
        assert!((step.has_worked)(&mut battle), "{command:?}");
    }
}

#[test]
fn the_files_of_version_1_open() {
    assert_opens(&kept("version-1.save"), &kept("version-1.replay"), 1);
}

#[test]
fn the_files_of_version_2_open() {
    assert_opens(&kept("version-2.save"), &kept("version-2.replay"), 2);
    assert_commands_work(&kept("version-2.commands"), empty_battle(&kept("version-2.replay")));
}

#[test]
fn each_save_shows_what_it_showed() {
    for version in 1..=2 {
        let file = |extension| kept(&format!("version-{version}.{extension}"));
        let mut battle = empty_battle(&file("replay"));
        battle.load(&file("save")).unwrap();
        let (found, recorded) = (listing(&battle), String::from_utf8(file("txt")).unwrap());
        for (number, (found, recorded)) in (1..).zip(found.iter().zip(recorded.lines())) {
            assert_eq!(found, recorded, "version {version}, line {number}");
        }
        assert_eq!(found.len(), recorded.lines().count());
    }
}

#[test]
fn the_commands_of_version_1_are_one_of_each() {
    let commands = Command::decode(&kept("version-1.commands")).unwrap();
    let variant = |command| format!("{command:?}").split(' ').next().unwrap().to_owned();
    let variants: BTreeSet<_> = commands.iter().map(variant).collect();
    // Later commands go after those of version 1.
    assert_eq!(variants, COMMANDS[..46].iter().map(|command| command.0.to_owned()).collect());
    assert_eq!(commands.len(), variants.len());
}

#[test]
fn the_commands_of_version_1_do_what_they_did() {
    assert_commands_work(&kept("version-1.commands"), empty_battle(&kept("version-1.replay")));
}

/// Leaves them in `target/tmp`, to be kept if the version is new.
#[test]
fn the_files_of_this_release_open() {
    let (save, replay) = record().unwrap();
    assert_opens(&save, &replay, SIMULATION_VERSION);
    let mut battle = empty_battle(&replay);
    let commands: Vec<_> = script(battle.rules()).unwrap().into_iter().map(|step| step.command).collect();
    let commands = Command::encode(&commands);
    assert_commands_work(&commands, empty_battle(&replay));
    battle.load(&save).unwrap();
    let text = (listing(&battle).join("\n") + "\n").into_bytes();
    for (extension, bytes) in [("save", save), ("replay", replay), ("commands", commands), ("txt", text)] {
        fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join("latest").with_extension(extension), bytes).unwrap();
    }
}
