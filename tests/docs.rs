//! Holds the manual to the engine: its rule sets load, and its references leave nothing out.

use maniple::{ArmorTypeId, AttackTypeId, Config, DamageTypeId, Definition, PoolId, Rules, Scenario, SlotId, StatId};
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
        members.extend(lines.by_ref().take_while(|line| !line.starts_with('}')).filter_map(spelling));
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
