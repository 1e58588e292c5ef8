//! Watches a battle, and makes of it one HTML page that needs nothing else.

mod film;
mod ledger;
mod marks;
mod roster;

use crate::output::{Output, Replace};
use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use film::Film;
use flate2::{Compression, write::GzEncoder};
use ledger::Ledger;
use maniple::{Battle, DamageTypeId, Definition, EventKinds, FactionId, KindId, Rules};
use marks::Marks;
use roster::Roster;
use serde_json::{Map, Value, json};
use std::io::Write;
use std::path::Path;

/// What a battle must be subscribed to.
pub const EVENTS: EventKinds =
    EventKinds::HITS.union(EventKinds::DEATHS).union(EventKinds::SHOTS).union(EventKinds::PRESENCE);

/// The most that the film and the marks take in the page, which keeps it under 30 MB.
const MAX_FOOTAGE_BYTES: usize = 26_000_000;
const SIGNATURE: &str = "<!doctype html>\n<!-- A Maniple report -->";
const TEMPLATE: &str = include_str!("../page/page.html");
const STYLE: &str = include_str!("../page/page.css");

macro_rules! modules {
    ($($name:literal),*) => { [$((concat!("#", $name), include_str!(concat!("../page/", $name, ".js")))),*] };
}

const MODULES: [(&str, &str); 8] = modules!("camera", "chart", "dom", "field", "footage", "main", "style", "tables");

/// The place for a report, which may be that of an earlier one.
pub fn output(path: &Path, replace: Replace<'_>) -> Result<Output> {
    Output::new(path, Replace { signature: Some(SIGNATURE), ..replace })
}

pub struct Heading<'a> {
    pub file: &'a Path,
    pub verdict: &'a str,
    pub seed: Option<u64>,
}

pub struct Report {
    rules: Rules,
    roster: Roster,
    film: Film,
    marks: Marks,
    ledger: Ledger,
}

impl Report {
    pub fn new(battle: &Battle) -> Self {
        let roster = Roster::new(battle);
        let film = Film::new(battle, &roster);
        Self { rules: battle.rules().clone(), roster, film, marks: Marks::default(), ledger: Ledger::default() }
    }

    /// Call it after every step.
    pub fn watch(&mut self, battle: &Battle) {
        self.roster.watch(battle);
        self.film.watch(battle, &self.roster);
        self.marks.watch(battle, &self.roster);
        self.ledger.watch(battle.events(), &self.roster);
    }

    pub fn page(mut self, battle: &Battle, heading: &Heading<'_>) -> Result<String> {
        let vocabulary = |rules| [names::<FactionId>(rules), names::<KindId>(rules), names::<DamageTypeId>(rules)];
        let [factions, kinds, damage_types] = vocabulary(&self.rules);
        ensure!(
            vocabulary(&self.rules) == vocabulary(battle.rules()),
            "a report cannot show a battle that was given other factions, units or damage types on the way"
        );
        self.film.shoot(battle, &self.roster);
        let footage = loop {
            let footage = self.footage()?;
            if footage.len() <= MAX_FOOTAGE_BYTES || !self.film.thin() {
                break footage;
            }
        };
        let data = json!({
            "title": heading.file.file_name().unwrap_or_default().to_string_lossy(),
            "verdict": heading.verdict,
            "seed": heading.seed.map(|seed| seed.to_string()),
            "tickRate": self.rules.tick_rate(),
            "factions": factions,
            "kinds": kinds,
            "damageTypes": damage_types,
            "units": self.roster.enlisted(),
            "shown": self.roster.cast.len(),
            "grain": self.film.grain,
            "frames": self.film.index(),
            "marks": self.marks.len(),
            "markShare": self.marks.share(),
            "byKind": self.ledger.by_kind(&self.roster),
            "byType": self.ledger.by_type(),
            "footage": footage,
        });
        Ok(assemble(&data))
    }

    /// What `page/footage.js` reads.
    fn footage(&self) -> Result<String> {
        let mut numbers = Numbers::default();
        self.film.encode(&self.roster, &mut numbers);
        self.marks.encode(self.film.grain, &mut numbers);
        let mut zipper = GzEncoder::new(Vec::new(), Compression::new(4));
        zipper.write_all(&numbers.0)?;
        Ok(BASE64_STANDARD.encode(zipper.finish()?))
    }
}

fn names<Id: Definition>(rules: &Rules) -> Vec<&str> {
    rules.all::<Id>().filter_map(|id| Some(rules.info(id)?.display_name.as_str())).collect()
}

/// Users' text reaches the page only as JSON without a `<`, so none of it can end its element.
fn assemble(data: &Value) -> String {
    let address = |code| format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(code)).into();
    let imports: Map<_, _> = MODULES.into_iter().map(|(name, code)| (name.into(), address(code))).collect();
    // A checkout on Windows may have changed the template's line endings, and with them the signature.
    TEMPLATE
        .replace("\r\n", "\n")
        .replacen("/*style*/", STYLE, 1)
        .replacen("\"imports\"", &json!({ "imports": imports }).to_string(), 1)
        .replacen("\"battle\"", &data.to_string().replace('<', "\\u003c"), 1)
}

/// Whole numbers, in as few bytes as their size allows.
#[derive(Default)]
struct Numbers(Vec<u8>);

impl Extend<i32> for Numbers {
    fn extend<Values: IntoIterator<Item = i32>>(&mut self, values: Values) {
        for value in values {
            let mut rest = (value << 1 ^ value >> 31) as u32;
            while rest >= 0x80 {
                self.0.push(rest as u8 | 0x80);
                rest >>= 7;
            }
            self.0.push(rest as u8);
        }
    }
}

/// A number from 0 to 1 that has nothing to do with those of neighbouring keys, to draw samples by.
fn lot(key: u64) -> f64 {
    fastrand::Rng::with_seed(key.wrapping_mul(0x9e37_79b9_7f4a_7c15)).f64()
}
