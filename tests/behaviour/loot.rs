//! Loot tables and resource nodes.

use crate::stage::{Arena, assert_near, stage};
use maniple::events::Loot;
use maniple::{Damage, DamageTypeId, Events, Goods, Order, vec2};

const RULES: &str = r#"
resources = ["gold", "wood", "gem", "bone"]
factions.nature.neutral = true
items.sword.slots = ["main_hand"]

[loot_tables]
purse.drops = [{ resource = "gold", amount = 7 }, { item = "sword" }]

[loot_tables.hoard]
drops = [{ resource = "gold", amount = [1, 3], chance = "50%" }, { item = "sword", chance = "10%" }]
one_of = [{ resource = "gem" }, { resource = "bone", weight = 3 }, { resource = "wood", weight = 0 }]

[units]
bandit = { extends = "walker", loot = "purse" }
dragon = { extends = "walker", loot = "hoard" }
tree = { pools.health.max = 50, yields = { resource = "wood", amount = 2, types = ["physical"] } }
vein = { extends = "post", yields = { resource = "gold", amount = [1, 3] } }
miner = { extends = "brawler", stats.gathering_speed = "100%" }
"#;

const DRAGONS: usize = 4000;

fn resource(arena: &Arena, name: &str) -> Goods {
    Goods::Resource(arena.rules().resource(name).unwrap())
}

fn amounts(drops: &[Loot], goods: Goods) -> Vec<f32> {
    drops.iter().filter(|drop| drop.goods == goods).map(|drop| drop.amount).collect()
}

fn dragon_hoards() -> (Arena, Vec<Loot>) {
    let mut arena = stage(RULES);
    let dragons: Vec<_> = (0..DRAGONS).map(|nth| arena.blue("dragon", 2.0 * nth as f32, 0.0)).collect();
    arena.damage(&dragons, Damage::new(100.0)).unwrap();
    let drops = arena.record(0.0, Events::loot);
    (arena, drops)
}

#[test]
fn a_death_reports_each_drop_once_with_its_place_and_its_killer() {
    let mut arena = stage(RULES);
    let (hero, bandit) = (arena.red("post", 0.0, 0.0), arena.blue("bandit", 4.0, 2.0));
    arena.damage(&[bandit; 3], Damage::new(100.0).by(hero)).unwrap();
    let drops = arena.record(1.0, Events::loot);
    let sword = Goods::Item(arena.rules().item("sword").unwrap());
    let goods: Vec<_> = drops.iter().map(|drop| (drop.goods, drop.amount)).collect();
    assert_eq!(goods, [(resource(&arena, "gold"), 7.0), (sword, 1.0)]);
    for drop in drops {
        assert_eq!((drop.unit.id, drop.receiver.map(|it| it.id), drop.position), (bandit, Some(hero), vec2(4.0, 2.0)));
    }
}

#[test]
fn a_death_without_a_killer_drops_for_nobody_and_a_despawn_drops_nothing() {
    let mut arena = stage(RULES);
    let [starved, removed] = [0.0, 3.0].map(|x| arena.blue("bandit", x, 0.0));
    arena.drain(&[starved], maniple::PoolId::HEALTH, 100.0).unwrap();
    arena.despawn(removed).unwrap();
    let drops: Vec<_> = arena.record(1.0, Events::loot).iter().map(|drop| (drop.unit.id, drop.receiver)).collect();
    assert_eq!(drops, [(starved, None); 2]);
}

#[test]
fn each_drop_is_rolled_on_its_own_with_whole_amounts() {
    let (arena, drops) = dragon_hoards();
    let (gold, sword) = (resource(&arena, "gold"), Goods::Item(arena.rules().item("sword").unwrap()));
    let share = |count: usize| count as f64 / DRAGONS as f64;
    assert_near(share(amounts(&drops, sword).len()), 0.1, 0.02);
    for coins in [1.0, 2.0, 3.0] {
        assert_near(share(amounts(&drops, gold).iter().filter(|&&amount| amount == coins).count()), 0.5 / 3.0, 0.025);
    }
    let hoards = drops.chunk_by(|a, b| a.unit == b.unit);
    let with_both = hoards.filter(|hoard| [gold, sword].iter().all(|&goods| !amounts(hoard, goods).is_empty()));
    assert_near(share(with_both.count()), 0.05, 0.015);
}

#[test]
fn exactly_one_of_a_weighted_list_drops() {
    let (arena, drops) = dragon_hoards();
    let [gems, bones, wood] = ["gem", "bone", "wood"].map(|name| amounts(&drops, resource(&arena, name)).len());
    assert_eq!((gems + bones, wood), (DRAGONS, 0));
    assert_near(gems as f64 / DRAGONS as f64, 0.25, 0.03);
}

#[test]
fn a_node_is_left_alone_until_the_order_and_then_yields_for_each_hit_down_to_the_last() {
    let mut arena = stage(RULES);
    let (worker, tree) = (arena.red("brawler", 0.0, 0.0), arena.add("tree", "nature", 3.0, 0.0));
    assert_eq!(arena.record(2.0, Events::loot), []);
    arena.command(worker, Order::Attack(tree));
    let yields = arena.record(10.0, Events::loot);
    assert_eq!(amounts(&yields, resource(&arena, "wood")), [2.0; 5]);
    assert!(yields.iter().all(|it| it.unit.id == tree && it.receiver.is_some_and(|gatherer| gatherer.id == worker)));
    assert_eq!(arena.get(worker).order(), Order::Stop);
}

#[test]
fn a_node_yields_nothing_to_the_wrong_damage_type_or_to_nobody() {
    let mut arena = stage(RULES);
    let (mage, tree) = (arena.red("post", 0.0, 0.0), arena.add("tree", "nature", 3.0, 0.0));
    for damage in [Damage::new(5.0).of_type(DamageTypeId::FIRE).by(mage), Damage::new(5.0)] {
        arena.damage(&[tree], damage).unwrap();
    }
    assert_eq!((arena.record(0.0, Events::loot), arena.lost(tree)), (vec![], 10.0));
}

#[test]
fn gathering_speed_quickens_swings_at_nodes_only() {
    for (kind, faction, swings) in [("vein", "nature", 20.0), ("post", "blue", 10.0)] {
        let mut arena = stage(RULES);
        let (miner, target) = (arena.red("miner", 0.0, 0.0), arena.add(kind, faction, 1.2, 0.0));
        arena.command(miner, Order::Attack(target));
        arena.run(9.9);
        assert_eq!(arena.lost(target), 10.0 * swings, "{kind}");
    }
}

#[test]
fn each_hit_rolls_its_own_yield() {
    let mut arena = stage(RULES);
    let (miner, vein) = (arena.red("miner", 0.0, 0.0), arena.add("vein", "nature", 1.2, 0.0));
    arena.command(miner, Order::Attack(vein));
    let mut rolls = amounts(&arena.record(30.0, Events::loot), resource(&arena, "gold"));
    rolls.sort_by(f32::total_cmp);
    rolls.dedup();
    assert_eq!(rolls, [1.0, 2.0, 3.0]);
}
