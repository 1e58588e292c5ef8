//! What must hold of any battle, and what it means for two to agree.

use maniple::{Battle, EventKinds, Events, PoolId, Unit};

/// How many events of one kind there are, after checking that another battle has the same.
pub fn assert_same_events(kind: EventKinds, ours: &Events, theirs: &Events, when: &str) -> usize {
    macro_rules! lists {
        ($($KIND:ident $list:ident)*) => {
            match kind {
                $(EventKinds::$KIND => {
                    assert_eq!(ours.$list(), theirs.$list(), "{when}: {kind:?}");
                    ours.$list().len()
                })*
                _ => panic!("{kind:?} is missing from this list"),
            }
        };
    }
    lists! {
        HITS hits DEATHS deaths HEALS heals BUFFS buffs POOLS pools PRESENCE presence SHOTS shots ARRIVALS arrivals
        STAT_CHANGES stat_changes CASTS casts ZONES zones CUSTOM_EFFECTS custom_effects LOOT loot LEVEL_UPS level_ups
    }
}

pub fn assert_same_state(reference: &Battle, checksum: u64, twin: &Battle, when: &str) {
    let differences = || reference.diff(twin).iter().take(5).map(|it| format!("\n{it}")).collect::<String>();
    assert!(twin.checksum() == checksum, "{when}: the checksums differ:{}", differences());
    assert_eq!(reference.tally(), twin.tally(), "{when}");
    assert_eq!(reference.columns().ids(), twin.columns().ids(), "{when}: the order of rows");
    assert_eq!(reference.intents().collect::<Vec<_>>(), twin.intents().collect::<Vec<_>>(), "{when}");
}

pub fn assert_sound(battle: &Battle, when: &str) {
    let is_sound = |unit: Unit<'_>| {
        // A corpse has no health, whatever the minimum of a kind that it becomes.
        let bounded = battle.rules().all().filter(|&pool| unit.is_alive() || pool != PoolId::HEALTH);
        let mut pools = bounded.filter_map(|pool| unit.pool(pool));
        unit.position().is_finite()
            && unit.facing().is_normalized()
            && battle.unit(unit.id()).is_some_and(|found| found.row() == unit.row())
            && (unit.max_health() == 0.0 || unit.is_alive() == (unit.health() > 0.0))
            && pools.all(|pool| (pool.min..=pool.max).contains(&pool.value) && pool.rate.is_finite())
            && battle.rules().all().all(|stat| unit.stat(stat).is_finite())
            && unit.buffs().all(|buff| buff.remaining >= 0.0 && buff.absorb_left.is_finite())
            && unit.threat().iter().all(|entry| entry.1.is_finite())
            && unit.experience().is_none_or(|(held, _)| held.is_finite())
    };
    for unit in battle.units() {
        let pools = || Vec::from_iter(battle.rules().all().filter_map(|pool| unit.pool(pool)));
        let lists = || (unit.is_alive(), unit.buffs().collect::<Vec<_>>(), unit.threat(), unit.experience());
        assert!(
            is_sound(unit),
            "{when}: {unit:?}, facing {}, with {:?}, {:?}, {:?}",
            unit.facing(),
            pools(),
            lists(),
            unit.stats()
        );
    }
    assert!(battle.projectiles().all(|shot| shot.position.is_finite() && shot.height.is_finite()), "{when}");
    assert!(battle.zones().all(|zone| zone.position.is_finite()), "{when}");
    // A NaN anywhere in the events makes them differ from themselves.
    assert!(*battle.events() == battle.events().clone(), "{when}: {:?}", battle.events());
}
