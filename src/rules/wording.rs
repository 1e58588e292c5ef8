//! Puts what the TOML parser and serde report into a designer's words, with a way to mend it.

use super::Problem;
use super::document::FILE_KEYS;

/// What serde expects, as its messages begin, and what that is in a file.
const EXPECTATIONS: [(&str, &str); 6] = [
    ("f64", "a number"),
    ("a boolean", "`true` or `false`"),
    ("a string", "text in quotes"),
    ("a sequence", "a list in square brackets"),
    ("a map", "a table of keys and values in braces"),
    ("struct ", "a table of keys and values in braces"),
];

/// Words that designers bring from other games, a key that tells the table, and what is meant there.
const SYNONYMS: [(&[&str], &str, &str); 9] = [
    (&["health", "hp", "hit_points", "max_health"], "move_speed", "pools.health.max"),
    (&["mana"], "move_speed", "pools.mana.max"),
    (&["armor", "armour", "defense", "defence"], "move_speed", "stats.armor"),
    (&["speed"], "move_speed", "move_speed"),
    (&["damage", "attack"], "move_speed", "weapons"),
    (&["price"], "move_speed", "cost"),
    (&["name"], "display_name", "display_name"),
    (&["cooldown", "reload", "attack_speed", "rate"], "interval", "interval"),
    (&["position"], "center", "center"),
];

/// How the message begins for a table that should hold one choice.
pub(super) const NOT_ONE_KEY: &str = "wanted exactly 1 element";

/// By how the parser's message begins.
const SYNTAX_ADVICE: [(&str, &str); 6] = [
    ("carriage return", "save the file with LF or CRLF line endings"),
    ("duplicate", "remove one of the two, or give it another name"),
    ("unclosed table", "close the bracket, and put a name with spaces in quotes"),
    ("unexpected key or value", "give each key a line of its own, and write decimals with a point, as in 1.5"),
    ("missing", "add the comma, or close a bracket or brace that was opened earlier"),
    ("", "look for a missing or stray quote, bracket, comma, value or `=` here or just before"),
];

/// A fault of syntax. `written` is the key or the plain value that it lies in, if it lies in one.
pub(super) fn of_syntax(message: &str, written: Option<&str>) -> Problem {
    let written = written.filter(|text| !text.contains(['"', '\'', '\\']) && !message.starts_with("unexpected"));
    let suggestion = written.map(|text| {
        let (text, lower) = (text.trim(), text.trim().to_lowercase());
        match lower.parse::<f64>() {
            Ok(number) if !is_about_key(message) => number.to_string(),
            _ if matches!(&*lower, "true" | "false") => lower,
            _ => format!("\"{}\"", text.trim_matches(['“', '”', '„', '‘', '’'])),
        }
    });
    let message = match &suggestion {
        _ if written.is_some_and(|text| text.trim() != text) => "this holds a no-break space, or another unusual one",
        _ if is_about_key(message) => "a key with such characters must be in quotes",
        Some(quoted) if quoted.starts_with('"') => "text must be in straight quotes",
        _ => message,
    };
    let advice = SYNTAX_ADVICE.iter().find(|(start, _)| message.starts_with(start)).map_or("", |(_, advice)| advice);
    Problem { suggestion, ..Problem::new(message).advise(advice) }
}

pub(super) fn is_about_key(message: &str) -> bool {
    message.starts_with("invalid unquoted key")
}

/// A fault of key or type, in the `written` value. Serde offers the particulars only inside its message, as in
/// "unknown field `a`, expected one of `b`, `c`".
pub(super) fn of_shape(message: &str, written: &str) -> Problem {
    let unknown = |prefix: &str, sort: &str| {
        let (name, known) = message.strip_prefix(prefix)?.rsplit_once("`, expected ")?;
        let top_level = if known.contains("`tuning`") { &FILE_KEYS[..] } else { &[] };
        Some(of_unknown(
            sort,
            name,
            &known.split('`').skip(1).step_by(2).chain(top_level.iter().copied()).collect::<Vec<_>>(),
        ))
    };
    let mismatch = || {
        let (found, expected) = message.strip_prefix("invalid ")?.split_once(": ")?.1.rsplit_once(", expected ")?;
        let is_pool = expected == "struct PoolDef";
        let expected = EXPECTATIONS.iter().find(|it| expected.starts_with(it.0)).map_or(expected, |it| it.1);
        let found = match found {
            "map" => "a table",
            "sequence" => "a list",
            _ => written,
        };
        let bare = written.trim_matches(['"', '\'']).trim();
        let suggestion = match expected {
            _ if expected.starts_with("a number") && bare.parse::<f64>().is_ok() => Some(bare.into()),
            _ if is_pool && bare.parse::<f64>().is_ok() => Some(format!("{{ max = {bare} }}")),
            _ if expected.starts_with("`true`") && matches!(bare, "true" | "false") => Some(bare.into()),
            _ if expected.starts_with("a list") && bare != written => Some(format!("[{written}]")),
            _ => None,
        };
        let problem = Problem::new(format!("{found} is the wrong sort of value: it must be {expected}"));
        Some(Problem { suggestion, ..problem.advise(format!("write {expected} here")) })
    };
    let problem =
        unknown("unknown field `", "key").or_else(|| unknown("unknown variant `", "choice")).or_else(mismatch);
    problem.unwrap_or_else(|| match message {
        "wanted string or table" => Problem::new(format!("{written} is not a choice"))
            .advise("write a choice in quotes, or an effect in braces"),
        _ if message.starts_with(NOT_ONE_KEY) => {
            Problem::new("this table must have exactly one key").advise("give each effect a table of its own")
        }
        _ => Problem::new(message),
    })
}

/// A key or a choice that is none of the `known`. The nearest of those is offered only if it may be what was meant.
fn of_unknown(sort: &str, name: &str, known: &[&str]) -> Problem {
    let (problem, lower) = (Problem::unknown(sort, name, known.iter().copied()), name.to_lowercase());
    let synonym = SYNONYMS.iter().find(|(words, mark, _)| words.contains(&&*lower) && known.contains(mark));
    let is_alike = |nearest: &&str| {
        let longer = nearest.len().max(lower.len());
        lower.len() <= 2 * nearest.len() && 2 * strsim::osa_distance(&lower, nearest) <= longer
    };
    let suggestion = synonym.map(|it| it.2).or(problem.suggestion().filter(is_alike)).map(String::from);
    Problem { suggestion, ..problem.advise(format!("it must be one of: {}", known.join(", "))) }
}
