//! Random rule sets, bred from one that has every feature.

use fastrand::Rng;
use maniple::Rules;
use toml::{Table, Value};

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
const MOST_MUTATIONS: u32 = 60;
const UPGRADED_STATS: &[&str] = &[
    "armor",
    "damage_bonus",
    "move_speed",
    "aggro_range",
    "vision_radius",
    "health_regen",
    "max_mana",
    "targeting_priority",
];

/// Keys with the values that they may take besides those in the file.
const CHOICES: &[(&str, &[&str])] = &[
    ("stacking", &["unique", "refresh", "independent", "add_duration", "counted", "replace"]),
    ("control", &["stun", "sleep", "root", "silence", "fear", "charm", "slow", "taunt"]),
    ("on", &["deal_damage", "take_damage", "kill", "death", "cast", "evade"]),
    ("affects", &["enemies", "allies", "others", "all"]),
    ("mode", &["add", "override", "multiply"]),
];

/// Up to [`MOST_MUTATIONS`] changes, each kept if the rules stay valid.
pub fn random(rng: &mut Rng) -> Rules {
    let mut file: Value = Value::Table(EVERY_FEATURE.parse().unwrap());
    let tuning = format!(
        "fog = {}\ntick_rate = {}\nscan_interval = {}\nrounding = {:?}\narmor.model = {:?}",
        rng.bool(),
        pick(rng, &[7, 10, 20, 30, 30, 60]),
        pick(rng, &[0.0, 0.25, 0.25, 1.0]),
        pick(rng, &["nearest", "down", "none"]),
        pick(rng, &["ratio", "flat", "exponential"]),
    );
    file["tuning"].as_table_mut().unwrap().extend(tuning.parse::<Table>().unwrap());
    for buff in ["rally", "chill", "cloak"] {
        let ends_on = vec![*pick(rng, &["attack", "cast", "damage", "weapon_change"])];
        file["buffs"][buff].as_table_mut().unwrap().insert("remove_on".into(), ends_on.into());
    }
    file["upgrades"]["plating"]["modifiers"][0]["stat"] = (*pick(rng, UPGRADED_STATS)).into();
    for _ in 0..rng.u32(..MOST_MUTATIONS) {
        let mut mutant = file.clone();
        mutate(&mut mutant, rng);
        if compile(&mutant).is_some() {
            file = mutant;
        }
    }
    compile(&file).unwrap()
}

fn compile(file: &Value) -> Option<Rules> {
    Rules::new(&file.clone().try_into().ok()?).ok()
}

fn pick<'a, T>(rng: &mut Rng, choices: &'a [T]) -> &'a T {
    &choices[rng.u32(..choices.len() as u32) as usize]
}

/// Visits every table, with the key that it or its list is under, and that of the table above.
fn each_table(value: &mut Value, path: [&str; 2], visit: &mut impl FnMut([&str; 2], &mut Table)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| each_table(item, path, visit)),
        Value::Table(table) => {
            table.iter_mut().for_each(|(key, inner)| each_table(inner, [path[1], key], visit));
            visit(path, table);
        }
        _ => {}
    }
}

/// Changes one entry of one table, or gives that table an entry from one like it.
fn mutate(file: &mut Value, rng: &mut Rng) {
    let mut tables = Vec::new();
    each_table(file, ["", ""], &mut |path, table| tables.push((path.map(String::from), table.clone())));
    let place = rng.u32(..tables.len() as u32) as usize;
    let ([section, name], mut table) = tables[place].clone();
    let is_definition = ["units", "buffs", "abilities", "items"].contains(&section.as_str());
    let alike = tables.iter().filter(|(path, _)| if is_definition { path[0] == section } else { path[1] == name });
    let genes: Vec<_> = alike.flat_map(|(_, table)| table).collect();
    // Every top-level definition stays, so that there is always an id of each sort to choose.
    if section.is_empty() || genes.is_empty() {
        return;
    }
    let &(key, gene) = pick(rng, &genes);
    match table.get_mut(key) {
        None => _ = table.insert(key.clone(), gene.clone()),
        Some(_) if rng.u32(..5) == 0 => _ = table.remove(key),
        Some(held) => *held = vary(key, held, gene, rng),
    }
    let mut count = 0;
    each_table(file, ["", ""], &mut |_, visited| {
        if count == place {
            *visited = std::mem::take(&mut table);
        }
        count += 1;
    });
}

fn vary(key: &str, held: &Value, gene: &Value, rng: &mut Rng) -> Value {
    let factor = *pick(rng, &[0.0, 0.03, 0.3, 0.5, 0.7, 1.5, 2.0, 3.0, 10.0]);
    match (held, gene, CHOICES.iter().find(|choice| choice.0 == key)) {
        (.., Some((_, choices))) => (*pick(rng, choices)).into(),
        (Value::Integer(number), ..) => (*number as f64 * factor).into(),
        (Value::Float(number), ..) => (number * factor).into(),
        (Value::Boolean(truth), ..) => (!truth).into(),
        (Value::Array(ours), Value::Array(theirs), _) if rng.bool() => [&ours[..], theirs].concat().into(),
        _ => gene.clone(),
    }
}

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
