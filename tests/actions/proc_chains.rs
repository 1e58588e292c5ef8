//! Procs that set off procs.

use crate::common::Arena;
use crate::stage::{HURT, stage};
use maniple::{Damage, Events, UnitId};

/// Two units that answer each hit with these effects. The first has just struck the second.
fn feud(keys: &str) -> (Arena, [UnitId; 2]) {
    let mut arena =
        stage(&format!("[units.spiky]\npools.health.max = 1e9\nprocs = [{{ on = 'take_damage', {keys} }}]"));
    let [red, blue] = [("red", 0.0), ("blue", 3.0)].map(|(faction, x)| arena.add("spiky", faction, x, 0.0));
    arena.damage(&[blue], Damage::new(1.0).by(red)).unwrap();
    (arena, [red, blue])
}

#[test]
fn what_a_proc_causes_sets_off_no_proc_by_default() {
    let (mut arena, pair) = feud(HURT);
    arena.run(1.0);
    assert_eq!((arena.losses(pair), arena.tally().procs), ([10.0, 1.0], 1));
}

#[test]
fn procs_that_set_each_other_off_stop_at_their_depth() {
    for depth in [0, 1, 2, 7] {
        let (mut arena, _) =
            feud(&format!("chain_depth = {depth}, effects = [{{ volley = {{ projectile.speed = 30, {HURT} }} }}]"));
        arena.run(5.0);
        assert_eq!((arena.tally().procs, arena.projectiles().count()), (depth + 1, 0));
    }
}

#[test]
fn procs_that_set_each_other_off_at_once_end_even_if_they_multiply() {
    let (mut arena, _) = feud("chain_depth = 60000, effects = [{ damage.amount = 1 }, { damage.amount = 1 }]");
    let procs = arena.tally().procs;
    assert!((2..=100).contains(&procs), "{procs}");
    arena.run(1.0);
    assert_eq!(arena.tally().procs, procs);
}

#[test]
fn a_buff_that_a_proc_applies_does_not_start_the_chain_afresh() {
    let mut arena = stage(&format!(
        "[buffs.bleed]
        duration = 1
        pulse = {{ every = 0.5, {HURT} }}
        [units.cutter]
        extends = 'post'
        procs = [{{ on = 'deal_damage', effects = [{{ apply_buff = 'bleed' }}] }}]"
    ));
    let (cutter, [foe]) = (arena.add("cutter", "red", 0.0, 0.0), arena.posts([3.0]));
    arena.damage(&[foe], Damage::new(1.0).by(cutter)).unwrap();
    arena.run(10.0);
    assert_eq!((arena.tally().procs, arena.lost(foe)), (1, 21.0));
}

#[test]
fn thorns_on_a_procs_hit_do_not_start_the_chain_afresh() {
    let mut arena = stage(&format!(
        "[units.spiky]\nextends = 'post'\nprocs = [{{ on = 'take_damage', {HURT} }}]
        [units.thorny]\nextends = 'post'\nstats.thorns = '50%'"
    ));
    let (spiky, thorny) = (arena.add("spiky", "red", 0.0, 0.0), arena.add("thorny", "blue", 3.0, 0.0));
    arena.damage(&[spiky], Damage::new(1.0).by(thorny)).unwrap();
    assert_eq!((arena.tally().procs, arena.lost(thorny)), (1, 10.0));
}

/// Lights the first of a row of kegs, each of which reaches only its neighbours. Returns them, and who died.
fn powder_trail(count: u16, chain_depth: u32) -> (Vec<UnitId>, Vec<UnitId>) {
    let mut arena = stage(&format!(
        "[units.keg]
        pools.health.max = 10
        [[units.keg.procs]]
        on = 'death'
        chain_depth = {chain_depth}
        effects = [{{ area = {{ radius = 2, falloff = 'none', affects = 'others', {HURT} }} }}]"
    ));
    let spawns: Vec<_> = (0..count).map(|place| arena.recruit("keg", "red", 2.0 * f32::from(place), 0.0)).collect();
    let kegs = arena.spawn_all(&spawns).unwrap();
    arena.kill(kegs[0]);
    let mut dead: Vec<_> = arena.record(1.0, Events::deaths).iter().map(|death| death.unit.id).collect();
    dead.sort_unstable();
    (kegs, dead)
}

#[test]
fn explosions_spread_as_deep_as_the_data_allows() {
    for depth in [0, 1, 5] {
        let (kegs, dead) = powder_trail(20, depth);
        assert_eq!(dead, kegs[..depth as usize + 2]);
    }
}

#[test]
fn a_chain_of_ten_thousand_explosions_ends_and_reports_each_death_once() {
    let (kegs, dead) = powder_trail(10_000, 10_000);
    assert!(dead == kegs, "{} deaths", dead.len());
}
