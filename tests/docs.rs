//! Holds the manual to the engine: its rule sets load and do what they say, and its references leave nothing out.

use maniple::def::{FactionDef, PoolDef, RulesDef, UnitDef};
use maniple::{
    ArmorTypeId, AttackTypeId, Battle, CastRefusal, Config, Damage, DamageTypeId, Definition, Error, EventKinds, Order,
    PoolId, Rules, Scenario, SlotId, Spawn, StatId, Target, UnitId, vec2,
};
use std::fs;
use std::path::Path;

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// The path and text of each file in a folder.
fn files(folder: &str, extension: &str) -> Vec<(String, String)> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let paths = entries.map(|entry| format!("{folder}/{}", entry.unwrap().file_name().display()));
    paths.filter(|path| path.ends_with(extension)).map(|path| (path.clone(), read(&path))).collect()
}

/// Each TOML block of a page, with the line of its fence.
fn toml_blocks(page: &str) -> Vec<(usize, String)> {
    let (mut lines, mut blocks) = ((1..).zip(page.lines()), Vec::new());
    while let Some((fence, _)) = lines.find(|(_, line)| line.trim() == "```toml") {
        let body = lines.by_ref().map(|(_, line)| line).take_while(|line| line.trim() != "```");
        blocks.push((fence, body.collect::<Vec<_>>().join("\n")));
    }
    blocks
}

fn load(text: &str) -> anyhow::Result<()> {
    if text.contains("[[armies]]") {
        Scenario::from_toml(text)?.start(Config::default())?;
    } else {
        Rules::from_toml(text)?;
    }
    Ok(())
}

fn snake_case(name: &str) -> String {
    let mut spelled = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !spelled.is_empty() {
            spelled.push('_');
        }
        spelled.push(letter.to_ascii_lowercase());
    }
    spelled
}

/// How a file spells the field or variant that a line declares.
fn spelling(line: &str) -> Option<String> {
    if let Some(renamed) = line.strip_prefix("#[serde(rename = \"") {
        return renamed.split('"').next().map(String::from);
    }
    let name = line.strip_suffix(',')?.trim_start_matches("pub ").split([':', '(']).next()?;
    name.chars().all(|letter| letter.is_alphanumeric() || letter == '_').then(|| snake_case(name))
}

/// The keys and choices of the structs and enums whose opening line is `wanted`.
fn members(source: &str, wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let (mut lines, mut members) = (source.lines().map(str::trim), Vec::new());
    let opens = |line: &str| (line.contains("struct ") || line.contains("enum ")) && line.ends_with('{');
    while lines.any(|line| opens(line) && wanted(line)) {
        let mut body = lines.by_ref().take_while(|line| !line.starts_with('}'));
        while let Some(line) = body.next() {
            members.extend(spelling(line));
            // Files never spell the Rust name that follows.
            if line.starts_with("#[serde(rename = ") {
                body.next();
            }
        }
    }
    members
}

fn names<Id: Definition>(rules: &Rules) -> Vec<String> {
    rules.all::<Id>().map(|id| rules.info(id).unwrap().name.clone()).collect()
}

#[track_caller]
fn assert_mentions(page: &str, names: &[String]) {
    let text = read(page);
    let mentioned = |name: &String| [format!("`{name}`"), format!("`\"{name}\"`")].iter().any(|it| text.contains(it));
    let missing: Vec<_> = names.iter().filter(|name| !mentioned(name)).collect();
    assert!(!names.is_empty(), "found no names to look for in {page}");
    assert!(missing.is_empty(), "{page} does not mention {missing:?}");
}

#[test]
fn every_toml_block_is_a_rule_set_that_loads() {
    let (mut blocks, mut failures) = (0, Vec::new());
    for (path, page) in files("docs", ".md") {
        for (fence, text) in toml_blocks(&page) {
            blocks += 1;
            failures.extend(load(&text).err().map(|error| format!("{path}, the block after line {fence}: {error}")));
        }
    }
    assert!(blocks > 0, "found no TOML blocks");
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_reference_mentions_every_key_and_choice() {
    // The types of number.rs are spelled as numbers and lists, and have no keys.
    let rules = files("src/rules/def", ".rs").into_iter().filter(|(path, _)| !path.ends_with("number.rs"));
    let mut keys: Vec<_> = rules.flat_map(|(_, source)| members(&source, |_| true)).collect();
    for (_, source) in files("src/scenario", ".rs") {
        keys.extend(members(&source, |line| line.ends_with("Def {")));
    }
    // One of each way to declare a key, so that a change of layout cannot blind the scan unnoticed.
    for key in ["tick_rate", "display_name", "type", "add_duration", "on_self", "steps", "files", "time_limit"] {
        assert!(keys.iter().any(|found| found == key), "the scan missed `{key}`");
    }
    assert_mentions("docs/file-format.md", &keys);
}

#[test]
fn the_reference_mentions_every_built_in_name() {
    let rules = Rules::from_toml("").unwrap();
    let (pools, damage_types) = (names::<PoolId>(&rules), names::<DamageTypeId>(&rules));
    // The reference gives these stats as patterns.
    let of_pools = pools.iter().flat_map(|it| [format!("max_{it}"), format!("{it}_regen"), format!("{it}_multiplier")]);
    let derived: Vec<_> = of_pools.chain(damage_types.iter().map(|it| format!("resist_{it}"))).collect();
    let stats = names::<StatId>(&rules).into_iter().filter(|stat| !derived.contains(stat)).collect();
    let types = [names::<AttackTypeId>(&rules), names::<ArmorTypeId>(&rules), names::<SlotId>(&rules)].concat();
    assert_mentions("docs/file-format.md", &[stats, pools, damage_types, types].concat());
}

#[test]
fn every_limit_is_listed() {
    let source = read("src/limits.rs");
    let limits = source.lines().filter_map(|line| line.strip_prefix("pub const ")?.split(':').next());
    assert_mentions("docs/limits.md", &limits.map(String::from).collect::<Vec<_>>());
}

#[test]
fn every_kind_of_event_is_listed() {
    let kinds: Vec<_> = EventKinds::all().iter_names().map(|(name, _)| name.to_string()).collect();
    assert_mentions("docs/battles.md", &kinds);
}

#[test]
fn every_rust_block_is_a_doctest() {
    let root = read("src/lib.rs");
    for (path, _) in files("docs", ".md").iter().filter(|(_, page)| page.contains("```rust")) {
        assert!(root.contains(&format!("include_str!(\"../{path}\")")), "src/lib.rs does not include {path}");
    }
}

#[test]
fn the_readme_lists_every_page_and_scenario() {
    let readme = read("README.md");
    for (path, _) in [files("docs", ".md"), files("scenarios", ".toml")].concat() {
        assert!(readme.contains(&format!("]({path})")), "README.md does not link to {path}");
    }
}

fn has_heading(page: &str, anchor: &str) -> bool {
    let mut headings = page.lines().filter_map(|line| line.strip_prefix("##"));
    headings.any(|it| it.trim_start_matches(['#', ' ']).to_lowercase().replace(',', "").replace(' ', "-") == anchor)
}

#[test]
fn every_link_leads_somewhere() {
    let mut broken = Vec::new();
    for (path, page) in [files(".", "README.md"), files("docs", ".md")].concat() {
        let here = Path::new(env!("CARGO_MANIFEST_DIR")).join(&path);
        let links = page.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let there = if file.is_empty() { here.clone() } else { here.with_file_name(file) };
            if !there.exists() || !anchor.is_empty() && !has_heading(&fs::read_to_string(there).unwrap(), anchor) {
                broken.push(format!("{path}: {link}"));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

const DUMMY_HEALTH: f64 = 100_000.0;

/// A battle under one of the manual's rule sets, with two factions and a `dummy` to hit.
struct Example(Battle);

impl Example {
    fn containing(page: &str, marker: &str) -> Self {
        let (_, text) = toml_blocks(&read(page)).into_iter().find(|(_, text)| text.contains(marker)).unwrap();
        let def = RulesDef::from_toml(&text)
            .unwrap()
            .faction("red", FactionDef::default())
            .faction("blue", FactionDef::default())
            .unit("dummy", UnitDef::default().pool("health", PoolDef::default().max(DUMMY_HEALTH)));
        Self(Battle::new(Rules::new(&def).unwrap(), Config::default()).unwrap())
    }

    fn spawn(&mut self, faction: &str, kind: &str, x: f32) -> UnitId {
        let rules = self.0.rules();
        let spawn = Spawn::new(rules.unit(kind).unwrap(), rules.faction(faction).unwrap());
        self.0.spawn(spawn.at(vec2(x, 0.0))).unwrap()
    }

    fn cast(&mut self, unit: UnitId, ability: &str, target: Target) -> Result<(), Error> {
        self.0.cast(unit, self.0.rules().ability(ability).unwrap(), target).map(drop)
    }

    fn run(&mut self, seconds: u32) {
        (0..seconds * self.0.rules().tick_rate()).for_each(|_| self.0.step());
    }

    fn wounds(&self, unit: UnitId) -> f64 {
        let unit = self.0.unit(unit).unwrap();
        f64::from(unit.max_health()) - unit.health()
    }
}

#[test]
fn the_flak_tower_ignores_the_ground() {
    let mut example = Example::containing("docs/weapons.md", "flak_tower");
    example.spawn("red", "flak_tower", 0.0);
    let targets = [example.spawn("blue", "dummy", 2.0), example.spawn("blue", "glider", 8.0)];
    example.run(5);
    assert_eq!(targets.map(|unit| example.wounds(unit)), [0.0, 60.0]);
}

#[test]
fn the_catapult_is_blind_up_close() {
    let mut example = Example::containing("docs/weapons.md", "catapult");
    example.spawn("red", "catapult", 0.0);
    let targets = [2.0, 12.0].map(|x| example.spawn("blue", "dummy", x));
    example.run(3);
    let [near, far] = targets.map(|unit| example.wounds(unit));
    assert!(near == 0.0 && (70.0..=90.0).contains(&far), "{near} and {far}");
}

#[test]
fn the_rogue_blinks_three_times() {
    let mut example = Example::containing("docs/abilities.md", "abilities.blink");
    let rogue = example.spawn("red", "rogue", 0.0);
    let casts = [8.0, 16.0, 24.0, 32.0].map(|x| example.cast(rogue, "blink", Target::Point(vec2(x, 0.0))));
    assert_eq!(casts, [Ok(()), Ok(()), Ok(()), Err(Error::CannotCast(rogue, CastRefusal::NoCharges(10.0)))]);
    assert_eq!(example.0.unit(rogue).unwrap().position(), vec2(24.0, 0.0));
}

#[test]
fn the_slam_strikes_where_the_brute_lands() {
    let mut example = Example::containing("docs/abilities.md", "abilities.slam");
    let brute = example.spawn("red", "brute", 0.0);
    let targets = [2.0, 10.0].map(|x| example.spawn("blue", "dummy", x));
    example.cast(brute, "slam", Target::Point(vec2(8.0, 0.0))).unwrap();
    assert_eq!(example.0.unit(brute).unwrap().position(), vec2(8.0, 0.0));
    assert_eq!(targets.map(|unit| example.wounds(unit)), [0.0, 50.0]);
    assert_eq!(targets.map(|unit| example.0.unit(unit).unwrap().stats().can_attack()), [true, false]);
}

#[test]
fn a_tenth_of_melee_hits_cast_chain_lightning() {
    let mut example = Example::containing("docs/abilities.md", "storm_charm");
    example.spawn("red", "thunderer", 0.0);
    let targets = [1.0, 5.0, 9.0, 13.0, 17.0].map(|x| example.spawn("blue", "dummy", x));
    example.run(1000);
    let procs = example.0.tally().procs as f64;
    assert!((70.0..=130.0).contains(&procs), "{procs} procs in 1,000 swings");
    let expected = [20_000.0 + 40.0 * procs, 30.0 * procs, 23.0 * procs, 17.0 * procs, 0.0];
    assert_eq!(targets.map(|unit| example.wounds(unit)), expected);
}

#[test]
fn one_keg_sets_off_the_row() {
    let mut example = Example::containing("docs/abilities.md", "units.keg");
    let kegs: Vec<_> = (0..100).map(|place| example.spawn("red", "keg", 2.0 * place as f32)).collect();
    example.0.damage(&kegs[..1], Damage::new(10.0)).unwrap();
    assert_eq!(example.0.tally().deaths, 100);
}

#[test]
fn the_assassin_is_hidden_until_it_attacks() {
    let mut example = Example::containing("docs/behaviour.md", "assassin");
    let (assassin, rival) = (example.spawn("red", "assassin", 0.0), example.spawn("blue", "assassin", 1.0));
    example.cast(assassin, "vanish", Target::Caster).unwrap();
    example.0.order(&[rival], Order::Hold).unwrap();
    example.run(2);
    assert_eq!(example.wounds(assassin), 0.0);

    example.0.order(&[assassin], Order::Attack(rival)).unwrap();
    example.run(1);
    assert_eq!([assassin, rival].map(|unit| example.wounds(unit)), [45.0, 45.0]);
}

#[test]
fn the_tank_holds_the_dragon() {
    let mut example = Example::containing("docs/behaviour.md", "dragon");
    let dragon = example.spawn("blue", "dragon", 0.0);
    let party = [("tank", 2.5), ("archer", 10.0), ("cleric", 12.0)].map(|(kind, x)| example.spawn("red", kind, x));
    example.run(30);
    let dragon = example.0.unit(dragon).unwrap();
    assert_eq!(dragon.target(), Some(party[0]));
    assert_eq!(dragon.threat().iter().map(|entry| entry.0).collect::<Vec<_>>(), party);
}
