//! The rule sets of the simulation. The fuzz targets share this file.

#[cfg(test)]
pub use crate::breeding::random;
use maniple::Rules;
use toml::Table;

/// With definitions of the sorts whose built-in ids never shift.
pub const EVERY_FEATURE: &str = concat!(
    include_str!("../simulation.toml"),
    r#"
    [pools.grit]
    [attack_types.siege]
    [armor_types.bark]
    [damage_types.acid]
    [matrix]
    siege.bark = "150%"

    [units.sapper]
    extends = "soldier"
    pools.grit = { max = 20, start = 5, regen = 3 }
    weapons = [{ damage = 9, type = "acid", range = 3 }]
    rotation = [{ ability = "mine" }]

    [abilities.mine]
    range = 5
    cost.grit = 8
    cast_time = 0.5
    effects = [{ damage = { amount = 20, type = "acid" } }]
    "#
);

/// The same rules, with unused definitions of every sort whose names sort first, so that every id shifts.
pub fn padded(rules: &Rules) -> Rules {
    const PADDING: &str = r#"
        factions._a = {}
        buffs._a.modifiers = [{ stat = "_a", add = 1 }]
        items._a.slots = ["_a"]
        upgrades._a = {}
        effects._a = {}
        curves._a.experience = [1]
        loot_tables._a = {}
        resources._a = {}
        custom_effects._a = {}
        stats._a = {}
        damage_types._a = {}
        pools._a = {}
        tags._a = {}
        attack_types._a = {}
        armor_types._a = {}
        slots._a = 1
        units._a.pools._a.max = 1
        units._a.weapons = [{ damage = 1, range = 1, projectile.speed = 1 }]
        units._a.procs = [{ on = "kill", effects = [{ heal.amount = 1 }] }]
        abilities._a.target = "point"
        abilities._a.effects = [
            { zone = { duration = 1, every = 1, area = { radius = 1, effects = [{ damage.amount = 1 }] } } },
            { volley = { count = 1, projectile.speed = 1, effects = [{ damage.amount = 1 }] } },
        ]
    "#;
    let mut file: Table = rules.to_toml().parse().unwrap();
    for (section, padding) in PADDING.parse::<Table>().unwrap() {
        file[&section].as_table_mut().unwrap().extend(padding.as_table().unwrap().clone());
    }
    Rules::from_toml(&file.to_string()).unwrap()
}

/// Rules with more of everything, as a source of ids that a battle does not know.
pub fn foreign() -> Rules {
    let sorts = ["factions", "units", "buffs", "upgrades", "effects", "tags", "pools", "damage_types", "stats"];
    let definitions = |nth| {
        let named = sorts.iter().chain(&["attack_types", "armor_types"]);
        let plain: String = named.map(|sort| format!("{sort}.{sort}{nth} = {{}}\n")).collect();
        format!("{plain}items.item{nth}.slots = ['off_hand']\nabilities.ability{nth}.target = 'self'\n")
    };
    Rules::from_toml(&(0..30).map(definitions).collect::<String>()).unwrap()
}
