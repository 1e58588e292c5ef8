//! The results of matchups as tables, JSON and CSV.

use crate::terminal::{percent, printable, table};
use anyhow::Result;
use maniple::design::{Record, SideRecord};
use serde_json::{Value, json};

/// A grid of more kinds would not fit a terminal.
const GRID_KINDS: usize = 12;

/// A fight or its result, with the name of each side.
pub type Named<'a, T> = (Vec<&'a str>, T);

/// Each side of each record, with its name and its opponents' names.
fn sides<'a>(
    records: &'a [Named<'a, Record>],
) -> impl Iterator<Item = (usize, &'a str, String, &'a SideRecord, &'a Record)> {
    records.iter().flat_map(|(names, record)| {
        record.sides.iter().enumerate().map(move |(place, side)| {
            let others = [&names[..place], &names[place + 1..]].concat();
            (place, names[place], others.join(" + "), side, record)
        })
    })
}

pub fn details(records: &[Named<'_, Record>]) -> String {
    let mut rows = Vec::new();
    for (place, name, _, side, record) in sides(records) {
        let share = |count: u64| percent(count as f64 / record.battles as f64);
        let interval = format!("{} to {}", percent(side.interval[0]), percent(side.interval[1]));
        let mut row = vec![
            name.into(),
            side.units.to_string(),
            percent(side.win_rate),
            interval,
            format!("{:.1}", side.survivors),
        ];
        if place == 0 {
            rows.extend((!rows.is_empty()).then(|| vec![String::new()]));
            row.extend([share(record.draws), share(record.undecided), format!("{:.1} s", record.seconds)]);
        }
        rows.push(row);
    }
    table(&["Side", "Units", "Wins", "95% interval", "Survivors", "Draws", "Undecided", "Duration"], 1, rows)
}

pub fn grid(records: &[Named<'_, Record>]) -> String {
    let mut names = Vec::new();
    sides(records).for_each(|(_, name, ..)| names.extend((!names.contains(&name)).then_some(name)));
    if !(3..=GRID_KINDS).contains(&names.len()) {
        return String::new();
    }
    let cell = |row: &str, column: &str| {
        let found = sides(records).find(|(_, name, against, ..)| *name == row && against == column);
        found.map_or("-".into(), |(.., side, _)| percent(side.win_rate))
    };
    let rows = names.iter().map(|&row| [row.into()].into_iter().chain(names.iter().map(|it| cell(row, it))).collect());
    format!("\n{}", table(&[&["Wins against"], &names[..]].concat(), 1, rows))
}

pub fn json(names: &[&str], record: &Record) -> Value {
    let side = |(name, side): (&&str, &SideRecord)| {
        json!({
            "name": name,
            "units": side.units,
            "wins": side.wins,
            "win_rate": side.win_rate,
            "interval": side.interval,
            "survivors": side.survivors,
        })
    };
    json!({
        "battles": record.battles,
        "draws": record.draws,
        "undecided": record.undecided,
        "seconds": record.seconds,
        "sides": names.iter().zip(&record.sides).map(side).collect::<Vec<_>>(),
    })
}

/// A spreadsheet runs a cell that starts like a formula, whatever quotes are around it.
fn inert(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

pub fn csv(records: &[Named<'_, Record>]) -> Result<String> {
    // Quoting every name also holds it together for a spreadsheet that splits at semicolons.
    let mut writer = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    let header =
        "side against units battles wins win_rate interval_low interval_high survivors draws undecided seconds";
    writer.write_record(header.split(' '))?;
    for (_, name, against, side, record) in sides(records) {
        let &SideRecord { units, wins, win_rate, interval: [low, high], survivors, .. } = side;
        let &Record { battles, draws, undecided, seconds, .. } = record;
        let [win_rate, low, high, survivors, seconds] =
            [win_rate, low, high, survivors, seconds].map(|value| format!("{value:.4}"));
        let (name, against) = (inert(name), inert(&against));
        writer.serialize((
            name, against, units, battles, wins, win_rate, low, high, survivors, draws, undecided, seconds,
        ))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
