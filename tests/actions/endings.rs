//! Every cast, shot and zone that starts also ends, whatever the host does meanwhile.

use crate::common::Arena;
use crate::stage::{HURT, duel, point, stage};
use maniple::events::CastChange::{Dropped, Finished, Interrupted, Released, Started};
use maniple::events::ShotChange;
use maniple::{CastStart, Events, Order, Target, UnitId, vec2};
use std::collections::BTreeSet;

#[test]
fn a_caster_that_dies_or_is_despawned_ends_both_its_casts() {
    for leave in [Arena::kill, |arena: &mut Arena, mage| arena.despawn(mage).unwrap()] {
        let (mut arena, mage, foe) = duel(&format!("range = 9\ncast_time = 2\n{HURT}"));
        arena.spell(mage, Target::Unit(foe));
        assert_eq!(arena.try_cast(mage, "jab", Target::Unit(foe)), Ok(CastStart::Queued));
        leave(&mut arena, mage);
        assert_eq!((arena.cast_changes(3.0), arena.lost(foe)), (vec![Started, Interrupted, Dropped], 0.0));
    }
}

/// What has started and not yet ended.
#[derive(Default)]
struct Ledger {
    casts: BTreeSet<UnitId>,
    shots: BTreeSet<u64>,
    zones: BTreeSet<u64>,
    starts: [usize; 3],
}

impl Ledger {
    fn note(&mut self, events: &Events) {
        for cast in events.casts() {
            let in_order = match cast.change {
                Started => self.casts.insert(cast.unit.id),
                Released => self.casts.contains(&cast.unit.id),
                Finished | Interrupted => self.casts.remove(&cast.unit.id),
                _ => true,
            };
            assert!(in_order, "{cast:?}");
            self.starts[0] += usize::from(cast.change == Started);
        }
        for shot in events.shots() {
            let starts = shot.change == ShotChange::Launched;
            assert!(if starts { self.shots.insert(shot.shot) } else { self.shots.remove(&shot.shot) }, "{shot:?}");
            self.starts[1] += usize::from(starts);
        }
        for zone in events.zones() {
            assert!(if zone.ended { self.zones.remove(&zone.zone) } else { self.zones.insert(zone.zone) }, "{zone:?}");
            self.starts[2] += usize::from(!zone.ended);
        }
    }

    fn step(&mut self, arena: &mut Arena) {
        arena.step();
        self.note(arena.events());
        assert_eq!(self.casts, arena.units().filter(|unit| unit.cast().is_some()).map(|unit| unit.id()).collect());
        assert_eq!(self.shots, arena.projectiles().map(|shot| shot.id).collect());
        assert_eq!(self.zones, arena.zones().map(|zone| zone.id).collect());
    }
}

const COVEN: &str = "
    [units.witch]
    extends = 'walker'
    pools.health.max = 150
    aggro_range = 30
    corpse_time = 1
    respawn.after = 0.5
    abilities = ['storm']
    rotation = [{ ability = 'imp' }, { ability = 'missiles' }, { ability = 'storm' }]
    weapons = [{ damage = 5, range = 8, projectile = { speed = 6, homing = true, lifetime = 1, on_lost = 'retarget' } }]
    [[units.witch.procs]]
    on = 'take_damage'
    chance = '20%'
    effects = [{ volley = { projectile.speed = 9, count = 2, effects = [{ damage.amount = 3 }] } }]
    [[units.witch.procs]]
    on = 'death'
    effects = [{ zone = { duration = 1, area = { radius = 2, effects = [{ damage.amount = 9 }] } } }]

    [units.imp]
    extends = 'walker'
    aggro_range = 30
    weapons = [{ damage = 1 }]
    rotation = [{ ability = 'missiles' }]

    [abilities.imp]
    target = 'self'
    cooldown = 6
    effects = [{ summon = { unit = 'imp', duration = 1 } }]

    [abilities.missiles]
    range = 20
    cooldown = 3
    channel = { duration = 1.5, every = 0.25 }
    on_damage = 'pushback'
    [[abilities.missiles.effects]]
    volley.projectile = { speed = 12, homing = true, on_lost = 'fizzle' }
    volley.effects = [{ damage.amount = 6 }]

    [abilities.storm]
    target = 'point'
    range = 40
    cast_time = 0.4
    on_damage = 'interrupt'
    effects = [{ zone = { duration = 2, every = 0.5, area = { radius = 3, effects = [{ damage.amount = 4 }] } } }]";

fn meddle(arena: &mut Arena, dice: &mut fastrand::Rng) {
    let unit = arena.units().nth(dice.u32(..arena.unit_count() as u32) as usize).unwrap().id();
    let place = vec2(dice.f32() * 20.0, dice.f32() * 20.0);
    match dice.u8(..12) {
        0 => arena.kill(unit),
        1 => arena.give(unit, "silence"),
        2 => arena.interrupt(&[unit]).unwrap(),
        3 => arena.order(&[unit], Order::AttackMove(place)).unwrap(),
        4 => arena.withdraw(&[unit]).unwrap(),
        5 => {
            let mouse = arena.rules().unit("mouse").unwrap();
            arena.morph(&[unit], mouse).unwrap();
        }
        6 | 7 => {
            arena.despawn(unit).unwrap();
            arena.add("witch", if dice.bool() { "red" } else { "blue" }, place.x, place.y);
        }
        8 => arena.deploy(&[(unit, place)]).unwrap(),
        _ => _ = arena.try_cast(unit, "storm", point(place.x, place.y)),
    }
}

#[test]
fn every_start_has_one_end_in_a_battle_that_the_host_meddles_in() {
    for seed in 0..6 {
        let (mut arena, mut dice, mut ledger) = (stage(COVEN), fastrand::Rng::with_seed(seed), Ledger::default());
        for faction in ["red", "blue"].repeat(20) {
            arena.add("witch", faction, dice.f32() * 20.0, dice.f32() * 20.0);
        }
        for _ in 0..400 {
            meddle(&mut arena, &mut dice);
            ledger.step(&mut arena);
        }
        let everyone: Vec<_> = arena.units().map(|unit| unit.id()).collect();
        arena.despawn_all(&everyone).unwrap();
        (0..300).for_each(|_| ledger.step(&mut arena));
        assert_eq!([ledger.casts.len(), ledger.shots.len(), ledger.zones.len()], [0; 3], "seed {seed}");
        assert!(ledger.starts.iter().all(|&starts| starts > 20), "{:?}", ledger.starts);
    }
}
