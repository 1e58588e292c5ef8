//! A save and a replay of each format version, which every later release must open. Those in `kept/` never change.

use crate::chooser::Chooser;
use crate::commands::COMMANDS;
use crate::invariants::{assert_same_events, assert_sound};
use crate::rule_sets::EVERY_FEATURE;
use crate::twins::new_battle;
use maniple::{
    Battle, Config, Damage, EventKinds, Mover, Order, Playback, Replay, Rules, SightMask, Source, Spawn, StatId,
    Target, Unit, vec2,
};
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

fn assert_opens(save: &[u8], replay: &[u8]) {
    let mut playback = Playback::new(Replay::from_bytes(replay).unwrap(), config()).unwrap();
    while playback.step().unwrap() {}
    let replayed = playback.battle();
    let mut loaded = Battle::new(replayed.rules().clone(), config()).unwrap();
    loaded.load(save).unwrap();
    assert_eq!(loaded.diff(replayed), []);
    assert_eq!((loaded.tick(), loaded.checksum(), loaded.tally()), (120, replayed.checksum(), replayed.tally()));
    assert_rich(&loaded);
    loaded.advance(1.0).unwrap();
    assert_sound(&loaded, "a second on");
}

#[test]
fn the_files_of_version_1_open() {
    let read = |name| fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/simulation/kept").join(name)).unwrap();
    assert_opens(&read("version-1.save"), &read("version-1.replay"));
}

/// Leaves them in `target/tmp`, to be kept if the version is new.
#[test]
fn the_files_of_this_release_open() {
    let (save, replay) = record().unwrap();
    assert_opens(&save, &replay);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    fs::write(folder.join("latest.save"), save).and(fs::write(folder.join("latest.replay"), replay)).unwrap();
}
