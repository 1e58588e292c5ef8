//! What a faction's feed gives away.

use crate::common::Arena;
use crate::stage::{BODY, watching};
use maniple::events::ShotChange;
use maniple::{Config, Feed, Order, Replica, Source, StatId, UnitId, vec2};

const RULES: &str = r#"
tuning.fog = true
units.scout = { vision_radius = 5, move_speed = 6, pools.health.max = 100, threat = {} }
units.ghost = { extends = "scout", traits = [{ stealth = true }] }
units.hound = { extends = "scout", traits = [{ detection = true }] }
units.sniper = { vision_radius = 30, weapons = [{ damage = 5, range = 25, projectile.speed = 20 }] }
[units.tracker]
vision_radius = 5
aggro_range = 5
[[units.tracker.weapons]]
range = 5
damage = 1
interval = 99
projectile = { speed = 20, homing = true }
on_hit = [{ custom = "ping" }, { volley = { projectile.speed = 20, effects = [{ custom = "ping" }] } }, { on_self = [{ volley = { projectile.speed = 20, effects = [{ heal.amount = 1 }] } }] }]
[custom_effects.ping]
"#;

struct Watch {
    arena: Arena,
    feed: Feed,
    replica: Replica,
    scout: UnitId,
}

impl Watch {
    /// Of a red scout at the origin.
    fn new(seed: u64) -> Self {
        let mut arena = Arena::with(RULES, Config { seed, ..watching() });
        let (feed, replica) = (Feed::seen_by("red"), Replica::new(arena.rules().clone()));
        Self { scout: arena.add("scout", "red", 0.0, 0.0), arena, feed, replica }
    }

    fn step(&mut self) -> Vec<u8> {
        self.arena.step();
        let update = self.feed.update(&mut self.arena).unwrap();
        self.replica.apply(&update).unwrap();
        update
    }

    fn shows(&mut self, unit: UnitId) -> bool {
        self.step();
        self.replica.battle().unit(unit).is_some()
    }
}

#[test]
fn an_enemy_is_shown_while_it_is_in_sight_and_without_its_orders() {
    let mut watch = Watch::new(0);
    let enemy = watch.arena.add("scout", "blue", 4.0, 0.0);
    watch.arena.order(&[enemy], Order::Move(vec2(50.0, 0.0))).unwrap();
    assert!(watch.shows(enemy));
    assert_eq!(watch.replica.battle().unit(enemy).unwrap().order(), Order::Stop);
    watch.arena.run(1.0);
    assert!(!watch.shows(enemy));
}

#[test]
fn stealth_hides_a_unit_until_a_detector_comes() {
    let mut watch = Watch::new(0);
    let ghost = watch.arena.add("ghost", "blue", 3.0, 0.0);
    assert!(!watch.shows(ghost));
    watch.arena.add("hound", "red", 0.0, 2.0);
    assert!(watch.shows(ghost));
}

#[test]
fn the_bytes_do_not_depend_on_the_seed_or_on_what_hidden_units_do() {
    let [quiet, busy] = [0, 1].map(|seed| {
        let mut watch = Watch::new(seed);
        let hidden = [20.0, 22.0].map(|x| watch.arena.add("scout", "blue", x, 0.0));
        if seed == 1 {
            watch.arena.order(&hidden, Order::Move(vec2(90.0, 9.0))).unwrap();
            watch.arena.set_level(&hidden, 7).unwrap();
            watch.arena.damage(&hidden[1..], maniple::Damage::new(500.0)).unwrap();
        }
        watch.arena.set_level(&[watch.scout], 2).unwrap();
        // Each feed has a random name at the start of the body, which the hash at the end covers.
        (0..20).map(|_| watch.step()).map(|update| update[BODY + 8..update.len() - 8].to_vec()).collect::<Vec<_>>()
    });
    assert!(quiet == busy);
}

#[test]
fn a_shot_out_of_the_fog_gives_away_only_the_kind_and_side_of_its_shooter() {
    let mut watch = Watch::new(0);
    let sniper = watch.arena.add("sniper", "blue", 21.25, 0.0);
    watch.arena.set_source(&[sniper], "secret weapon", Source::default().plus(StatId::ARMOR, 1.0)).unwrap();
    watch.arena.order(&[sniper], Order::Attack(watch.scout)).unwrap();
    let (mut shots, mut hits) = (Vec::new(), Vec::new());
    for _ in 0..45 {
        let update = watch.step();
        for secret in [&b"secret weapon"[..], &21.25f32.to_le_bytes()] {
            assert!(!update.windows(secret.len()).any(|run| run == secret));
        }
        let replica = watch.replica.battle();
        shots.extend(replica.projectiles());
        assert!(watch.arena.projectiles().all(|real| shots.iter().all(|shown| shown.id != real.id)));
        hits.extend(replica.events().hits().iter().map(|hit| (hit.attacker, hit.applied)));
        assert_eq!(replica.unit(watch.scout).unwrap().threat(), []);
    }
    let kind = watch.arena.get(sniper).kind();
    assert!(
        !shots.is_empty() && shots.iter().all(|it| it.owner == UnitId::NONE && it.kind == kind && it.origin.x < 6.0)
    );
    assert_eq!(hits, [(None, 5.0)]);
}

fn holds(update: &[u8], secret: f32) -> bool {
    update.windows(4).any(|run| run == secret.to_le_bytes())
}

#[test]
fn a_hunter_does_not_give_away_where_its_prey_is() {
    let mut watch = Watch::new(0);
    watch.arena.add("scout", "blue", 777.0, 0.0);
    let hunter = watch.arena.add("sniper", "red", 0.0, 3.0);
    watch.arena.order(&[hunter], Order::Hunt).unwrap();
    assert!(!holds(&watch.step(), 777.0));
}

#[test]
fn a_unit_that_leaves_the_field_out_of_sight_does_not_say_where() {
    let mut watch = Watch::new(0);
    let enemy = watch.arena.add("scout", "blue", 3.0, 0.0);
    assert!(watch.shows(enemy));
    watch.arena.teleport(&[(enemy, vec2(777.0, 0.0))]).unwrap();
    watch.arena.withdraw(&[enemy]).unwrap();
    assert!(!holds(&watch.step(), 777.0));
}

#[test]
fn a_despawn_is_reported_though_an_update_came_before_its_event() {
    let mut watch = Watch::new(0);
    watch.step();
    watch.arena.despawn(watch.scout).unwrap();
    watch.replica.apply(&watch.feed.update(&mut watch.arena).unwrap()).unwrap();
    watch.step();
    let reported: Vec<_> = watch.replica.battle().events().presence().iter().map(|event| event.unit.id).collect();
    assert_eq!(reported, [watch.scout]);
}

#[test]
fn an_own_shot_that_follows_a_unit_into_the_fog_ends_and_does_not_give_it_away() {
    for (gone, hits) in [(None, 1), (Some(0), 1), (Some(1), 0)] {
        let mut watch = Watch::new(0);
        let units = [watch.arena.add("tracker", "red", 0.0, 3.0), watch.arena.add("scout", "blue", 4.0, 3.0)];
        watch.step();
        assert_eq!(watch.replica.battle().projectiles().count(), 1);
        watch.arena.teleport(&[(units[1], vec2(33.25, 3.0))]).unwrap();
        watch.step();
        gone.into_iter().for_each(|nth: usize| watch.arena.despawn(units[nth]).unwrap());
        let mut ends = Vec::new();
        for _ in 0..150 {
            watch.step();
            assert!(!holds(&watch.feed.catch_up().unwrap(), 33.25));
            assert!(watch.replica.battle().projectiles().all(|shot| shot.position.x <= 5.5));
            assert_eq!(watch.replica.battle().events().custom_effects(), []);
            ends.extend(watch.replica.battle().events().shots().iter().map(|event| (event.change, event.position)));
        }
        assert!(ends.contains(&(ShotChange::Fizzled, vec2(0.0, 0.0))) && ends.iter().all(|end| end.1.x <= 5.5));
        assert_eq!(watch.arena.tally().hits, hits);
    }
}

#[test]
fn a_unit_that_comes_and_goes_between_updates_is_reported_only_if_it_was_in_sight() {
    let mut watch = Watch::new(0);
    let old_and_hidden = watch.arena.add("scout", "blue", 0.0, 40.0);
    watch.step();
    let [near, far, sneak] =
        [("scout", 3.0), ("scout", 40.0), ("ghost", 3.0)].map(|(kind, x)| watch.arena.add(kind, "blue", x, 0.0));
    watch.arena.damage(&[near, far], maniple::Damage::new(999.0)).unwrap();
    watch.arena.despawn_all(&[near, far, sneak, old_and_hidden]).unwrap();
    watch.step();
    let events = watch.replica.battle().events();
    assert_eq!(Vec::from_iter(events.presence().iter().map(|event| event.unit.id)), [near, near]);
    assert_eq!(Vec::from_iter(events.deaths().iter().map(|death| death.unit.id)), [near]);
}

#[test]
fn a_faction_knows_shots_by_numbers_that_owe_nothing_to_the_seed() {
    let mut watch = Watch::new(41);
    watch.arena.add("sniper", "red", 0.0, 1.0);
    watch.arena.add("scout", "blue", 20.0, 0.0);
    let sniper = watch.arena.columns().ids()[1];
    watch.arena.order(&[sniper], Order::Hold).unwrap();
    let mut launches = Vec::new();
    for _ in 0..75 {
        watch.step();
        let shots = watch.replica.battle().events().shots().iter();
        launches.extend(shots.filter(|event| event.change == ShotChange::Launched).map(|event| event.shot));
    }
    assert_eq!(launches, [1, 2, 3]);
}

#[test]
fn an_id_that_a_rollback_gives_to_a_hidden_unit_is_hidden() {
    let mut watch = Watch::new(0);
    let before = watch.arena.snapshot();
    let own = watch.arena.add("scout", "red", 1.0, 0.0);
    watch.step();
    watch.arena.rollback(&before).unwrap();
    assert_eq!(watch.arena.add("scout", "blue", 3000.0, 0.0), own);
    watch.arena.damage(&[own], maniple::Damage::new(5.0)).unwrap();
    watch.arena.withdraw(&[own]).unwrap();
    watch.step();
    let events = watch.replica.battle().events();
    assert!(events.hits().is_empty() && events.presence().iter().all(|event| event.unit.id != own), "{events:?}");
}

#[test]
fn a_unit_that_was_seen_and_then_dies_out_of_sight_does_not_say_where() {
    for despawns in [true, false] {
        let mut watch = Watch::new(0);
        let enemy = watch.arena.add("scout", "blue", 3.0, 0.0);
        assert!(watch.shows(enemy));
        watch.arena.teleport(&[(enemy, vec2(777.0, 0.0))]).unwrap();
        watch.arena.damage(&[enemy], maniple::Damage::new(999.0)).unwrap();
        if despawns { watch.arena.despawn(enemy) } else { watch.arena.withdraw(&[enemy]) }.unwrap();
        watch.step();
        let events = watch.replica.battle().events();
        assert!(events.hits().is_empty() && events.deaths().is_empty(), "{events:?}");
    }
}

#[test]
fn a_faction_learns_of_a_kill_by_its_own_despawned_shooter() {
    let mut watch = Watch::new(0);
    let sniper = watch.arena.recruit("sniper", "red", -20.0, 0.0).user_data(77).order(Order::Hold);
    let (sniper, enemy) = (watch.arena.spawn(sniper).unwrap(), watch.arena.add("scout", "blue", 3.0, 0.0));
    watch.arena.set_pool(&[enemy], maniple::PoolId::HEALTH, 1.0).unwrap();
    (0..10).for_each(|_| drop(watch.step()));
    watch.arena.despawn(sniper).unwrap();
    let mut killers = Vec::new();
    for _ in 0..60 {
        watch.step();
        killers
            .extend(watch.replica.battle().events().deaths().iter().map(|death| death.killer.map(|it| it.user_data)));
    }
    assert_eq!(killers, [Some(77)]);
}
