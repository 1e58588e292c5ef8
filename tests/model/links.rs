//! Units that follow a parent's stats and pools.

use crate::support::Arena;
use maniple::{Battle, Error, Order, Origin, StatId, Target, UnitId};

/// A child with these links, already following its parent.
fn family(links: &str) -> (Arena, UnitId, UnitId) {
    let rules = format!(
        r#"
        buffs.ward = {{ duration = 1, modifiers = [{{ stat = "armor", add = 10 }}] }}
        abilities.bolt = {{ range = 5, cost.mana = 1, cast_time = 1, effects = [{{ damage.amount = 1 }}] }}
        [units.parent]
        abilities = ["bolt"]
        stats.armor = 30
        pools.mana = {{ max = 50, start = 5, multiplier = 3 }}
        [units.child]
        stats.armor = 20
        pools.mana = {{ max = 100, start = 8, multiplier = 2 }}
        links = [{links}]
        "#
    );
    let (mut arena, parent) = Arena::solo(&rules, "parent");
    let child = arena.red("child");
    arena.set_parent(&[child], Some(parent)).unwrap();
    (arena, parent, child)
}

#[test]
fn a_stat_follows_by_each_mode_until_the_link_is_cut() {
    for (mode, linked, warded) in [("add", 50.0, 60.0), ("override", 30.0, 40.0), ("multiply", 600.0, 800.0)] {
        let (mut arena, parent, child) = family(&format!("{{ stat = 'armor', mode = '{mode}' }}"));
        assert_eq!(arena.stat(child, "armor"), linked);
        arena.give(parent, "ward");
        assert_eq!(arena.stat(child, "armor"), warded);
        arena.run(1.0);
        assert_eq!(arena.stat(child, "armor"), linked);
        arena.set_parent(&[child], None).unwrap();
        assert_eq!(arena.stat(child, "armor"), 20.0);
    }
}

#[test]
fn a_pools_value_follows_by_each_mode() {
    for (mode, linked, refilled) in [("add", 13.0, 16.0), ("override", 5.0, 8.0), ("multiply", 40.0, 64.0)] {
        let (mut arena, parent, child) = family(&format!("{{ pool = 'mana', mode = '{mode}' }}"));
        assert_eq!(arena.value(child, "mana"), linked);
        arena.change(parent, "mana", 1.0);
        assert_eq!(arena.value(child, "mana"), refilled);
        arena.set_parent(&[child], None).unwrap();
        assert_eq!(arena.value(child, "mana"), 8.0);
    }
}

#[test]
fn a_pools_maximum_and_multiplier_follow() {
    let (mut arena, _, child) = family("{ stat = 'max_mana' }, { stat = 'mana_multiplier', mode = 'multiply' }");
    assert_eq!((arena.pool(child, "mana").max, arena.value(child, "mana")), (150.0, 12.0));
    assert_eq!(arena.change(child, "mana", 1.0), 18.0);
}

#[test]
fn what_a_linked_pool_lost_stays_lost_after_the_link() {
    let (mut arena, _, child) = family("{ pool = 'mana' }");
    arena.change(child, "mana", -1.0);
    arena.run(1.0);
    assert_eq!(arena.value(child, "mana"), 11.0);
    arena.set_parent(&[child], None).unwrap();
    assert_eq!(arena.value(child, "mana"), 6.0);
}

#[test]
fn a_chain_is_current_at_once_and_shortens_when_its_root_is_despawned() {
    let (mut arena, parent, child) = family("{ stat = 'armor' }");
    let grandchild = arena.red("child");
    arena.set_parent(&[grandchild], Some(child)).unwrap();
    arena.boost(parent, "armor", 1.0);
    assert_eq!(arena.stat(grandchild, "armor"), 71.0);
    let inherited = &arena.get(grandchild).stats().breakdown(StatId::ARMOR).contributions[0];
    assert_eq!((&inherited.origin, inherited.value), (&Origin::Parent, 51.0));
    arena.despawn(parent).unwrap();
    assert_eq!((arena.get(child).parent(), arena.stat(grandchild, "armor")), (None, 40.0));
}

#[test]
fn a_cost_that_an_order_refunds_reaches_the_child_at_once() {
    let (mut arena, parent, child) = family("{ pool = 'mana', mode = 'override' }");
    let bolt = arena.rules().ability("bolt").unwrap();
    let rival = arena.blue("child");
    Battle::cast(&mut arena, parent, bolt, Target::Unit(rival)).unwrap();
    assert_eq!(arena.value(child, "mana"), 2.0);
    arena.order(&[parent], Order::Hold).unwrap();
    assert_eq!(arena.value(child, "mana"), 5.0);
}

#[test]
fn a_cycle_is_refused() {
    let (mut arena, parent, child) = family("{ stat = 'armor' }");
    let grandchild = arena.red("child");
    arena.set_parent(&[grandchild], Some(child)).unwrap();
    for descendant in [parent, child, grandchild] {
        assert_eq!(arena.set_parent(&[parent], Some(descendant)), Err(Error::ParentCycle(parent)));
    }
    assert_eq!((arena.get(parent).parent(), arena.stat(grandchild, "armor")), (None, 70.0));
}

#[test]
fn despawning_part_of_a_chain_frees_what_hung_from_it() {
    let (mut arena, parent, child) = family("{ stat = 'armor' }");
    let [grandchild, last] = [arena.red("child"), arena.red("child")];
    let own = arena.stat(last, "armor");
    arena.set_parent(&[grandchild], Some(child)).unwrap();
    arena.set_parent(&[last], Some(grandchild)).unwrap();
    arena.despawn_all(&[parent, child]).unwrap();
    assert_eq!([grandchild, last].map(|unit| arena.stat(unit, "armor")), [own, 2.0 * own]);
}
