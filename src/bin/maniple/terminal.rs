//! Tables, numbers and progress bars.

use anstyle::Style;
use comfy_table::{CellAlignment, Table, presets};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use maniple::{Definition, Rules};

pub fn name<Id: Definition>(rules: &Rules, id: Id) -> &str {
    rules.info(id).map_or("", |info| &info.name)
}

/// A user's text, with nothing left in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.chars().map(|it| if it.is_control() { it.escape_default().to_string() } else { it.into() }).collect()
}

pub fn bold(text: &str) -> String {
    let style = Style::new().bold();
    format!("{style}{}{style:#}", printable(text))
}

/// With at most two decimals.
pub fn number(value: impl Into<f64>) -> String {
    ((value.into() * 100.0).round() / 100.0 + 0.0).to_string()
}

pub fn percent(share: impl Into<f64>) -> String {
    format!("{}%", (share.into() * 1000.0).round() / 10.0 + 0.0)
}

pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", indicatif::HumanCount(count as u64), if count == 1 { one } else { many })
}

/// The first `labels` columns are set to the left, and the rest to the right.
pub fn table(header: &[&str], labels: usize, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header.iter().map(|cell| printable(cell)));
    table.add_rows(rows.into_iter().map(|row| row.iter().map(|cell| printable(cell)).collect::<Vec<_>>()));
    for (place, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        column.set_cell_alignment(if place < labels { CellAlignment::Left } else { CellAlignment::Right });
    }
    let text = table.trim_fmt();
    let (header, body) = text.split_once('\n').unwrap_or((&text, ""));
    format!("{}\n{body}\n", bold(header))
}

/// It draws only on a terminal, and leaves nothing behind.
pub fn progress(length: u64, what: &str) -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {{human_pos}}/{{human_len}} {what}"))?;
    Ok(ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear))
}
