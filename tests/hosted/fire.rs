//! The host's veto on lines of fire.

use crate::stage::{Arena, hosted};
use maniple::{Battle, Config, Field, FireHook, LineOfFire, Order, Playback, Scenario, Threads, Workload, vec2};
use std::sync::mpsc::{Receiver, Sender, channel};

/// Vetoes by a rule, and reports each batch that it was shown.
struct Umpire {
    vetoes: fn(Field<'_>, &LineOfFire) -> bool,
    shown: Sender<Vec<LineOfFire>>,
}

impl FireHook for Umpire {
    fn check(&mut self, field: Field<'_>, lines: &mut [LineOfFire]) {
        self.shown.send(lines.to_vec()).ok();
        lines.iter_mut().filter(|line| (self.vetoes)(field, line)).for_each(LineOfFire::veto);
    }
}

fn umpire(battle: &mut Battle, vetoes: fn(Field<'_>, &LineOfFire) -> bool) -> Receiver<Vec<LineOfFire>> {
    let (shown, batches) = channel();
    battle.set_fire_hook(Umpire { vetoes, shown });
    batches
}

#[test]
fn the_lines_of_a_tick_come_as_one_batch_and_quiet_ticks_bring_none() {
    let mut arena = hosted();
    let (archer, post) = (arena.add("archer", "red", 0.0, 0.0), arena.add("post", "blue", 3.0, 1.0));
    let mortar = arena.add("mortar", "red", 50.0, 0.0);
    arena.order(&[mortar], Order::AttackGround(vec2(60.0, 0.0))).unwrap();
    let batches = umpire(&mut arena, |_, _| false);
    arena.step();
    let mut lines = batches.try_recv().unwrap();
    lines.sort_by_key(LineOfFire::shooter);
    let lines: Vec<_> = lines.iter().map(|it| (it.shooter(), it.target(), it.from(), it.to(), it.weapon())).collect();
    let at_the_post = (archer, Some(post), vec2(0.0, 0.0), vec2(3.0, 1.0), 0);
    assert_eq!(lines, [at_the_post, (mortar, None, vec2(50.0, 0.0), vec2(60.0, 0.0), 0)]);
    assert_eq!((arena.lost(post), arena.projectiles().count()), (10.0, 1));
    arena.run(0.9);
    assert_eq!(batches.try_iter().count(), 0, "a weapon that reloads does not ask");
}

#[test]
fn a_vetoed_weapon_keeps_its_target_fires_as_soon_as_it_may_and_banks_nothing() {
    let mut arena = hosted();
    let (archer, post) = (arena.add("archer", "red", 0.0, 0.0), arena.add("post", "blue", 3.0, 0.0));
    let batches = umpire(&mut arena, |field, _| field.tick() <= 35);
    arena.run(3.5);
    assert_eq!((arena.lost(post), arena.get(archer).target(), batches.try_iter().count()), (0.0, Some(post), 35));
    for (seconds, lost) in [(0.1, 10.0), (0.9, 10.0), (0.1, 20.0)] {
        arena.run(seconds);
        assert_eq!(arena.lost(post), lost);
    }
}

#[test]
fn a_veto_stops_one_weapon_of_one_unit() {
    let mut arena = hosted();
    let posts = [0.0, 100.0].map(|y| {
        arena.add("gunship", "red", 0.0, y);
        arena.add("post", "blue", 3.0, y)
    });
    umpire(&mut arena, |field, line| line.weapon() == 0 && field.unit(line.shooter()).unwrap().position().y > 50.0);
    arena.step();
    assert_eq!(posts.map(|post| arena.lost(post)), [11.0, 1.0]);
}

#[test]
fn a_veto_at_the_end_of_a_wind_up_stops_the_shot() {
    let mut arena = Arena::new(
        "tuning.tick_rate = 10
        units.post.pools.health.max = 100
        units.sniper = { aggro_range = 9, weapons = [{ damage = 10, range = 9, interval = 2, windup = 0.5 }] }",
    );
    let (_, post) = (arena.add("sniper", "red", 0.0, 0.0), arena.add("post", "blue", 3.0, 0.0));
    umpire(&mut arena, |field, _| (2..=10).contains(&field.tick()));
    // It starts over on tick 11.
    for (seconds, lost) in [(1.5, 0.0), (0.1, 10.0)] {
        arena.run(seconds);
        assert_eq!(arena.lost(post), lost);
    }
}

#[test]
fn a_new_hook_replaces_the_old_and_clearing_removes_it() {
    let mut arena = hosted();
    let (_, post) = (arena.add("mortar", "red", 0.0, 0.0), arena.add("post", "blue", 3.0, 0.0));
    let (old, new) = (umpire(&mut arena, |_, _| true), umpire(&mut arena, |_, _| true));
    arena.run(1.0);
    assert_eq!((old.try_iter().count(), new.try_iter().count(), arena.lost(post)), (0, 10, 0.0));
    arena.clear_hooks();
    arena.run(1.0);
    assert_eq!((new.try_iter().count(), arena.lost(post)), (0, 10.0));
}

fn start(scenario: &Scenario, config: Config) -> Battle {
    scenario.start(config).unwrap().into_battle()
}

#[test]
fn a_hook_that_vetoes_nothing_changes_nothing() {
    for workload in [Workload::Brawl, Workload::Siege, Workload::Arcana] {
        let [mut plain, mut hooked] = [(); 2].map(|()| start(&workload.scenario(600).unwrap(), Config::default()));
        umpire(&mut hooked, |_, _| false);
        for tick in 1..=200 {
            plain.step();
            hooked.step();
            assert_eq!(plain.checksum(), hooked.checksum(), "{workload:?}, tick {tick}: {:?}", plain.diff(&hooked));
        }
    }
}

#[test]
fn batches_are_the_same_on_any_threads_and_a_replay_keeps_the_vetoes() {
    let scenario = Workload::Brawl.scenario(600).unwrap();
    let shared = Config { threads: Threads::Count(3), chunk_rows: Some(16), ..Config::default() };
    let [alone, shared] = [Config::default(), shared].map(|config| {
        let mut battle = start(&scenario, config);
        let batches = umpire(&mut battle, |_, line| line.to().x < line.from().x);
        battle.start_recording(1000).unwrap();
        battle.advance(3.0).unwrap();
        let mut playback = Playback::new(battle.stop_recording().unwrap(), Config::default()).unwrap();
        while playback.step().unwrap() {}
        assert_eq!(playback.battle().checksum(), battle.checksum());
        batches.try_iter().flatten().map(|line| (line.shooter(), line.target())).collect::<Vec<_>>()
    });
    assert!(alone.len() > 600 && alone == shared);
}
